import assert from 'node:assert/strict'
import { test } from 'node:test'
import { assertOk, assertRefused } from './support/file.mjs'
import { headless, web } from './support/hosts.mjs'
import { toolOf } from './support/surface.mjs'

const env = { DSH_PERMISSION_MODE: 'read-only' }
const ESCALATION = { sandbox_permissions: 'workspace-write', justification: 'the task needs this edit' }

const host = await web({ env })
const agent = await host.newAgent()

test('the schema offers escalation as the write tool does', () => {
  const [ours, theirs] = ['edit', 'write'].map(name => toolOf(agent, name).parameters.properties)
  assert.deepEqual(ours.sandbox_permissions.enum, theirs.sandbox_permissions.enum)
  assert.equal(ours.justification.type, 'string')
})

test('a denied edit lands once the user approves, and the approval covers that call only', async () => {
  const { file, at } = await host.open(agent, 'a\nb\n')
  const args = { anchor: at[1], new_string: 'A' }
  const denial = await file.assertRefusal(args, 'FS_SANDBOX_DENIED')
  assert.match(denial.text, /\[sandbox: file access denied under read-only mode\]/)
  assert.match(denial.text, /\[sandbox: escalation available/)

  const retry = file.edit({ ...args, ...ESCALATION })
  const approval = await host.approval(agent)
  assert.equal(approval.toolName, 'edit')
  assert.ok(approval.reason.includes(ESCALATION.justification))
  assert.equal(file.text, 'a\nb\n')
  await approval.answer('allowed-once')
  assertOk(await retry)
  assert.equal(file.text, 'A\nb\n')

  await file.assertRefusal({ anchor: at[2], new_string: 'B' }, 'FS_SANDBOX_DENIED')
})

test('a rejected escalation writes nothing', async () => {
  const { file, at } = await host.open(agent, 'a\n')
  const refused = file.assertRefusal({ anchor: at[1], new_string: 'A', ...ESCALATION })
  await (await host.approval(agent)).answer('rejected')
  assert.match((await refused).text, /rejected/)
})

test('a change made while the user decides is kept, with no second question', async () => {
  const { file, at } = await host.open(agent, 'a\nb\n')
  const landed = file.assertEdit({ anchor: at[2], new_string: 'B', ...ESCALATION }, 'THEIRS\na\nB\n')
  const approval = await host.approval(agent)
  file.put('THEIRS\na\nb\n')
  await approval.answer('allowed-once')
  await landed
})

test('an escalation with no justification is refused without asking', async () => {
  const { file, at } = await host.open(agent, 'a\n')
  const { text } = await file.assertRefusal({ anchor: at[1], new_string: 'A', sandbox_permissions: 'workspace-write' })
  assert.match(text, /justification/)
})

test('an escalation is refused where nobody can be asked', async t => {
  const { file, at } = await (await headless({ t, env })).open('a\n')
  assert.match(assertRefused(await file.edit({ anchor: at[1], new_string: 'A', ...ESCALATION })).text, /approval/)
  assert.equal(file.text, 'a\n')
})
