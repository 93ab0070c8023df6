// What an agent is offered: its tools and its prompt.
import assert from 'node:assert/strict'
import { startHeadless } from '../../scripts/rig/headless.mjs'
import { makeHome } from '../../scripts/rig/home.mjs'

export const toolOf = (agent, name) => agent.tools.find(tool => tool.name === name)

export const globalNames = agent => agent.toolNames.filter(name => name.startsWith('hashline_'))

export const surfaceOf = agent => ({ tools: agent.tools, systemPrompt: agent.systemPrompt })

export const isAnchored = agent => Boolean(toolOf(agent, 'edit')?.parameters.properties.edits)

/** The surface of a host that never had the plugin. */
export async function stockSurface(cwd) {
  const { host, agent } = await startHeadless({ home: makeHome({ plugins: [] }), cwd })
  await host.stop()
  return surfaceOf(agent)
}

export function assertNamesOnlyVisibleTools(agent) {
  const named = JSON.stringify(surfaceOf(agent)).match(/hashline_[a-z]+/g) ?? []
  assert.deepEqual(named.filter(name => !agent.toolNames.includes(name)), [])
}

/** `read` and `edit` are ours, and the global column is out of sight. */
export function assertReplaced(agent) {
  assert.ok(isAnchored(agent), 'edit is not the anchored one')
  assert.ok(toolOf(agent, 'read').parameters.properties.column, 'read is not the anchored one')
  assert.deepEqual(globalNames(agent), [])
  assertNamesOnlyVisibleTools(agent)
}

/** `read` and `edit` are not ours, and the global column stands beside them. */
export function assertSideBySide(agent) {
  assert.ok(!isAnchored(agent), 'edit was replaced')
  assert.ok(!toolOf(agent, 'read').parameters.properties.column, 'read was replaced')
  for (const name of ['hashline_read', 'hashline_edit']) {
    assert.ok(toolOf(agent, name), `no ${name}`)
    assert.ok(agent.systemPrompt.includes(name), `the prompt does not explain ${name}`)
  }
  assertNamesOnlyVisibleTools(agent)
}
