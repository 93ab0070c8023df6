import assert from 'node:assert/strict'
import { test } from 'node:test'
import { rowsOf } from '../scripts/rig/rows.mjs'
import { numbered } from './support/file.mjs'
import { web } from './support/hosts.mjs'

const host = await web()
const agent = await host.newAgent()

/** The card that the host sends its browser client for the latest result. */
async function latestCard() {
  const { events } = await host.rpc('session.history', { sessionId: agent.id })
  return events.findLast(({ event }) => event.type === 'tool/result').view?.view
}

test('a read carries its window and its rows, and gets a read card', async () => {
  const { file } = await host.open(agent, numbered(9), 'file.ts')
  const { text, meta } = await file.read({ offset: 4, limit: 2 })
  assert.partialDeepStrictEqual(meta, { path: file.disk, offset: 4, totalLines: 9, lang: 'ts' })
  assert.deepEqual(rowsOf(meta.rows), rowsOf(text))
  const lines = [{ number: 4, text: 'line 4' }, { number: 5, text: 'line 5' }]
  assert.partialDeepStrictEqual(await latestCard(), { card: 'read', path: file.disk, totalLines: 9, lines })
})

test('an edit carries its counts and a hunk for each change, and gets a diff card', async () => {
  const { file, at } = await host.open(agent, numbered(40))
  const { meta } = await file.edit({ edits: [{ op: 'set_line', anchor: at[5], new_text: 'x\ny\nz' }, { op: 'delete', anchor: at[30] }] })
  assert.deepEqual(meta.warnings, [])
  assert.equal(meta.files.length, 1)
  const [{ hunks, ...counts }] = meta.files
  assert.partialDeepStrictEqual(counts, { path: file.path, added: 3, removed: 2 })
  assert.equal(hunks.length, 2)
  assert.match(hunks[0], /^-.*line 5\n\+.*x\n\+.*y\n\+.*z$/m)
  assert.match(hunks[1], /^-.*line 30$/m)

  const { card, diffs } = await latestCard()
  assert.equal(card, 'diff')
  assert.match(diffs[0].oldText, /^line 5$/m)
  assert.match(diffs[0].newText, /^x\ny\nz$/m)
  assert.doesNotMatch(diffs[0].newText, /line 5/)
})

test('an edit that changes nothing has no hunks', async () => {
  const { file, at } = await host.open(agent, 'a\n')
  const { meta } = await file.assertEdit({ anchor: at[1], new_string: 'a' }, 'a\n')
  assert.deepEqual(meta.files.flatMap(({ hunks }) => hunks), [])
})
