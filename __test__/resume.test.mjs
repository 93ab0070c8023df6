// A resumed or forked conversation still holds anchors that its new agent never issued.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { anchorOf } from '../scripts/rig/rows.mjs'
import { web } from './support/hosts.mjs'
import { assertReplaced } from './support/surface.mjs'

const CONTINUATIONS = {
  async restart(t, host, id) {
    await host.host.stop()
    return (await web({ t, home: host.home, cwd: host.cwd })).prompt(id)
  },
  fork: async (_t, host, id) => host.prompt(await host.fork(id)),
}

for (const [event, continued] of Object.entries(CONTINUATIONS)) {
  test(`after a ${event} the tools work, and an old anchor never reaches a twin of its line`, async t => {
    const host = await web({ t })
    const first = await host.newAgent()
    const { file: original, at } = await host.open(first, '[a]\non=1\n')
    await original.assertEdit({ edits: [{ op: 'insert_before', anchor: 'start', new_text: '[b]\non=1' }] }, '[b]\non=1\n[a]\non=1\n')
    await host.finish(first)

    const agent = await continued(t, host, first.id)
    assertReplaced(agent)
    assert.ok(agent.transcript.some(message => message.includes(`${at[2]}|on=1`)))
    const file = original.through(agent)
    const page = await file.read()
    const { isError } = await file.edit({ anchor: at[2], new_string: 'on=2' })
    const section = `[a]\non=${isError ? 1 : 2}\n`
    assert.equal(file.text, `[b]\non=1\n${section}`)
    await file.assertEdit({ anchor: anchorOf(page, '[b]'), new_string: '[c]' }, `[c]\non=1\n${section}`)
  })
}
