import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Agent } from '../scripts/rig/agent.mjs'
import { assertOk, numbered, TestFile } from './support/file.mjs'
import { headless } from './support/hosts.mjs'

const ROUNDS = 25

const { host, agent, home, cwd } = await headless()

/** Each round, the two agents change different lines of one file at the same instant. */
async function assertBothLand(agents) {
  const file = TestFile.create(agents[0], cwd, numbered(2 * ROUNDS))
  const views = agents.map(each => file.through(each))
  const anchors = await Promise.all(views.map(view => view.anchors()))
  for (let round = 1; round <= ROUNDS; round++) {
    const lineOf = side => round + side * ROUNDS
    const edit = (view, side) => view.edit({ anchor: anchors[side][lineOf(side)], old_string: 'line', new_string: 'done' })
    for (const result of await Promise.all(views.map(edit))) assertOk(result)
  }
  assert.equal(file.text, numbered(2 * ROUNDS).replaceAll('line', 'done'))
}

test('two hosts lose nothing', async t => assertBothLand([agent, (await headless({ t, home, cwd })).agent]))

test('two subagents lose nothing', async () => {
  const task = ['subagent', { description: 'scripted task', prompt: 'Do the task.', run_in_background: false }]
  const reported = agent.callAll([task, task])
  const next = async () => new Agent(host, await host.turns.take(turn => turn.sessionId !== agent.id))
  const subagents = [await next(), await next()]
  await assertBothLand(subagents)
  for (const subagent of subagents) subagent.finish()
  await reported
})
