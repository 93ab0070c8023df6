// A resumed or forked conversation still holds anchors that its new agent never issued.
import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { anchorOf } from '../scripts/rig/rows.mjs'
import { assertOk } from './support/file.mjs'
import { web } from './support/hosts.mjs'
import { assertReplaced } from './support/surface.mjs'

async function restart(t, host, id, whileDown) {
  await host.host.stop()
  whileDown?.()
  return (await web({ t, home: host.home, cwd: host.cwd })).prompt(id)
}

/** Ends a turn in which the line `on=1` got a twin above it, under the number that it had. */
async function twinned(t) {
  const host = await web({ t })
  const first = await host.newAgent()
  const { file, at } = await host.open(first, '[a]\non=1\nend\n')
  await file.assertEdit({ edits: [{ op: 'insert_before', anchor: 'start', new_text: '[b]\non=1' }] }, '[b]\non=1\n[a]\non=1\nend\n')
  await host.finish(first)
  return { host, id: first.id, original: file, at }
}

test('after a restart, anchors and undo work as before, with no read', async t => {
  const { host, id, original, at } = await twinned(t)
  const agent = await restart(t, host, id, () => original.put(`new\n${original.text}`))
  assertReplaced(agent)
  const file = original.through(agent)
  await file.assertEdit({ anchor: `${at[1]}-${at[3]}`, new_string: 'gone' }, 'new\n[b]\non=1\ngone\n')
  assertOk(await agent.call('undo_edit', { steps: 2 }))
  assert.equal(file.text, 'new\n[a]\non=1\nend\n')
})

test("a fork inherits its parent's anchors, and both go on alone", async t => {
  const { host, id, original, at } = await twinned(t)
  const fork = await host.prompt(await host.fork(id))
  assertReplaced(fork)
  await original.through(fork).assertEdit({ anchor: at[2], new_string: 'on=2' }, '[b]\non=1\n[a]\non=2\nend\n')
  const parent = original.through(await host.prompt(id))
  await parent.assertRefusal({ anchor: at[2], new_string: 'on=3' }, 'HASHLINE_STALE_ANCHOR')
  await parent.assertEdit({ anchor: at[3], new_string: 'END' }, '[b]\non=1\n[a]\non=2\nEND\n')
})

test('once the store is lost, an old anchor is refused and never reaches a twin of its line', async t => {
  const { host, id, original, at } = await twinned(t)
  const agent = await restart(t, host, id, () => {
    rmSync(join(host.home, 'plugins/dsh-hashline'), { recursive: true })
    // The same bytes would get the same anchors in a new conversation.
    original.put('[a]\non=1\nend\n')
  })
  const file = original.through(agent)
  const page = await file.read()
  await file.assertRefusal({ anchor: at[2], new_string: 'on=2' }, 'HASHLINE_UNKNOWN_ANCHOR')
  await file.assertEdit({ anchor: anchorOf(page, 'on=1'), new_string: 'on=2' }, '[a]\non=2\nend\n')
})
