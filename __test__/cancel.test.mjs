import assert from 'node:assert/strict'
import { existsSync, writeFileSync } from 'node:fs'
import { test } from 'node:test'
import { assertRefused } from './support/file.mjs'
import { fixture, web } from './support/hosts.mjs'
import { until } from './support/until.mjs'

const host = await web({ patch: [fixture('interference')] })

/** Cancels an edit once `stalled` resolves, then sends it again in the next turn. */
async function assertCancels(extraArgs, prepare, stalled) {
  const agent = await host.newAgent()
  const { file, at } = await host.open(agent, 'a\nb\n')
  const args = { anchor: at[1], new_string: 'A' }
  prepare(file)
  const [callId] = agent.send([file.editCall({ ...args, ...extraArgs })])
  await stalled(file)
  await host.cancel(agent)

  const resumed = await host.prompt(agent.id)
  assertRefused(resumed.result(callId))
  assert.equal(file.text, 'a\nb\n')
  await file.through(resumed).assertEdit(args, 'A\nb\n')
}

test('an edit cancelled just before its write changes nothing, and can be sent again', () => assertCancels(
  {},
  file => writeFileSync(`${file.disk}.hold`, ''),
  file => until(() => !existsSync(`${file.disk}.hold`)),
))

test('an edit cancelled while it waits for approval changes nothing, and can be sent again', () => assertCancels(
  { sandbox_permissions: 'danger-full-access', justification: 'the task needs this edit' },
  () => {},
  file => host.approval(file.agent),
))

test('an edit that landed while its call was cancelled is not applied again', async () => {
  const agent = await host.newAgent()
  const { file, at } = await host.open(agent, 'a\nb\n')
  const args = { edits: [{ op: 'insert_after', anchor: at[1], new_text: 'once' }] }
  writeFileSync(`${file.disk}.late`, '')
  const [callId] = agent.send([file.editCall(args)])
  await until(() => !existsSync(`${file.disk}.late`))
  await host.cancel(agent)

  const resumed = await host.prompt(agent.id)
  assertRefused(resumed.result(callId))
  assert.equal(file.text, 'a\nonce\nb\n')
  await file.through(resumed).assertRefusal(args, 'HASHLINE_ALREADY_APPLIED')
})
