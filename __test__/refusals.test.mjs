// Each test provokes a refusal, obeys it, and proves that the retry lands.
import assert from 'node:assert/strict'
import { truncateSync } from 'node:fs'
import { test } from 'node:test'
import { anchorOf, rowsOf } from '../scripts/rig/rows.mjs'
import { anchorsOf, assertOk, assertRefused, numbered, textsOf } from './support/file.mjs'
import { headless } from './support/hosts.mjs'

const { agent, create, open } = await headless()

const setLine = (anchor, new_text) => ({ op: 'set_line', anchor, new_text })
const flaggedIn = result => rowsOf(result.text).filter(row => row.flagged).map(row => row.text)

test('a stale anchor flags its line amid two rows on each side', async () => {
  const { file, at } = await open('a\nb\nc\nd\ne\nf\ng\n')
  file.put('a\nb\nc\nTHEIRS\ne\nf\ng\n')
  const refusal = await file.assertRefusal({ anchor: at[4], new_string: 'D' }, 'HASHLINE_STALE_ANCHOR')
  assert.deepEqual(textsOf(refusal), ['b', 'c', 'THEIRS', 'e', 'f'])
  assert.deepEqual(flaggedIn(refusal), ['THEIRS'])
  await file.assertEdit({ anchor: anchorOf(refusal, 'THEIRS'), new_string: 'D' }, 'a\nb\nc\nD\ne\nf\ng\n')
})

for (const [fault, spoil] of Object.entries({
  'a bare line number': () => '3',
  'a number with the tag of the identical line above': at => at[2].replace('2', '3'),
  'a tag that was never shown': () => '3qqq',
})) {
  test(`${fault} is unknown, and the refusal shows that line`, async () => {
    const { file, at } = await open('a\n}\n}\nb\n')
    const refusal = await file.assertRefusal({ anchor: spoil(at), new_string: 'X' }, 'HASHLINE_UNKNOWN_ANCHOR')
    await file.assertEdit({ anchor: anchorsOf(refusal)[3], new_string: 'X' }, 'a\n}\nX\nb\n')
  })
}

test('an anchor from another file is unknown, even where the bytes are the same', async () => {
  const { at } = await open('a\nb\n')
  const unread = create('a\nb\n')
  const refusal = await unread.assertRefusal({ anchor: at[2], new_string: 'B' }, 'HASHLINE_UNKNOWN_ANCHOR')
  await unread.assertEdit({ anchor: anchorOf(refusal, 'b'), new_string: 'B' }, 'a\nB\n')
})

test('several failed anchors are reported at once, and the good item does not land', async () => {
  const { file, at } = await open(numbered(20))
  const theirs = numbered(20).replace('line 5\n', 'five\n').replace('line 15\n', 'fifteen\n')
  file.put(theirs)
  const call = anchors => ({ edits: [setLine(at[1], 'A'), setLine(anchors[5], 'B'), setLine(anchors[15], 'C')] })
  const refusal = await file.assertRefusal(call(at), 'HASHLINE_MULTIPLE_ANCHOR_ERRORS')
  assert.deepEqual(textsOf(refusal), ['line 4', 'five', 'line 6', 'line 14', 'fifteen', 'line 16'])
  assert.deepEqual(flaggedIn(refusal), ['five', 'fifteen'])
  await file.assertEdit(call(anchorsOf(refusal)), theirs.replace('line 1\n', 'A\n').replace('five', 'B').replace('fifteen', 'C'))
})

for (const [change, theirs] of [['changed', 'a\nTHEIRS\nc\nz\n'], ['appeared', 'a\nb\nTHEIRS\nc\nz\n']]) {
  test(`a range in which a line ${change} is refused until that line has been seen`, async () => {
    const { file, at } = await open('a\nb\nc\nz\n')
    file.put(theirs)
    const args = { anchor: `${at[1]}-${at[3]}`, new_string: 'X' }
    const [first, second] = await agent.callAll([file.editCall(args), file.editCall(args)])
    assert.ok(textsOf(assertRefused(first, 'HASHLINE_RANGE_STALE')).includes('THEIRS'))
    assertRefused(second)
    assert.equal(file.text, theirs)
    await file.assertEdit(args, 'X\nz\n')
  })
}

test('a range over lines never shown is refused with those lines', async () => {
  const file = create(numbered(30))
  const at = { ...await file.anchors({ limit: 2 }), ...await file.anchors({ offset: 29 }) }
  const args = { anchor: `${at[2]}-${at[29]}`, new_string: 'X' }
  const refusal = await file.assertRefusal(args, 'HASHLINE_RANGE_UNSEEN')
  for (let line = 3; line < 29; line++) assert.ok(textsOf(refusal).includes(`line ${line}`), refusal.text)
  await file.assertEdit(args, 'line 1\nX\nline 30\n')
})

test('a refusal too long for one result is cut at a row, and what it left out stays unseen', async () => {
  const wide = 'w'.repeat(100)
  const file = create(`first\n${`${wide}\n`.repeat(1200)}last\n`)
  const at = { ...await file.anchors({ limit: 1 }), ...await file.anchors({ offset: 1202 }) }
  const args = { anchor: `${at[1]}-${at[1202]}`, new_string: 'X' }
  const refusal = await file.assertRefusal(args, 'HASHLINE_RANGE_UNSEEN')
  assert.ok(Buffer.byteLength(refusal.text) <= 50_000)
  assert.deepEqual(textsOf(refusal).filter(text => !['first', wide, 'last'].includes(text)), [])
  await file.assertRefusal(args, 'HASHLINE_RANGE_UNSEEN')
  for (const offset of [2, 402, 802]) await file.read({ offset, limit: 400 })
  await file.assertEdit(args, 'X\n')
})

test('a line that was shown cut is replaced only once its columns have been read', async () => {
  const { file, at } = await open(`${'a'.repeat(3000)}\nz\n`)
  const args = { anchor: at[1], new_string: 'short' }
  const refusal = await file.assertRefusal(args, 'HASHLINE_RANGE_UNSEEN')
  assert.match(refusal.text, /column\D{1,3}2001\b/)
  await file.read({ offset: 1, limit: 1, column: 2001 })
  await file.assertEdit(args, 'short\nz\n')
})

test('a line that was shown cut can be deleted', async () => {
  const { file, at } = await open(`${'a'.repeat(3000)}\nz\n`)
  await file.assertEdit({ edits: [{ op: 'delete', anchor: at[1] }] }, 'z\n')
})

test('text that occurs twice is refused with the row of each match', async () => {
  const file = create('w:\n n=1\nb:\n n=1\n')
  await file.read({ limit: 1 })
  const args = { old_string: 'n=1', new_string: 'n=2' }
  const at = anchorsOf(await file.assertRefusal(args, 'HASHLINE_MATCH_COUNT'))
  assert.ok(at[2])
  await file.assertEdit({ ...args, anchor: at[4] }, 'w:\n n=1\nb:\n n=2\n')
})

test('text that is not in the line is never matched loosely, and the refusal shows the line', async () => {
  const { file, at } = await open('f(a,  b)\n')
  const refusal = await file.assertRefusal({ anchor: at[1], old_string: 'a, b', new_string: 'c' }, 'HASHLINE_MATCH_COUNT')
  await file.assertEdit({ anchor: anchorOf(refusal, 'f(a,  b)'), old_string: 'a,  b', new_string: 'c' }, 'f(c)\n')
})

test('a literal edit of a file that was never read needs a read', async () => {
  const file = create('a\n')
  const args = { old_string: 'a', new_string: 'b' }
  await file.assertRefusal(args, 'FS_NOT_OBSERVED')
  await file.read()
  await file.assertEdit(args, 'b\n')
})

test('items that collide are refused until they are merged', async () => {
  const { file, at } = await open('a\nb\nc\n')
  for (const other of [{ op: 'delete', anchor: `${at[1]}-${at[2]}` }, { op: 'insert_after', anchor: at[2], new_text: 'x' }]) {
    await file.assertRefusal({ edits: [other, setLine(at[2], 'B')] }, 'HASHLINE_OVERLAP')
  }
  await file.assertEdit({ edits: [setLine(at[2], 'B\nx')] }, 'a\nB\nx\nc\n')
})

test('new text with a row prefix that was really shown is refused until the prefix is dropped', async () => {
  const { file, at } = await open('a\nb\n')
  await file.assertRefusal({ anchor: at[1], new_string: `A\n${at[2]}|b` }, 'HASHLINE_PASTED_ANCHOR')
  await file.assertEdit({ anchor: at[1], new_string: 'A\nb' }, 'A\nb\nb\n')
})

test('an insert that is sent twice lands once, and can be repeated from its own row', async () => {
  const { file, at } = await open('a\nb\n')
  const insertAfter = anchor => ({ edits: [{ op: 'insert_after', anchor, new_text: 'new' }] })
  const result = await file.assertEdit(insertAfter(at[1]), 'a\nnew\nb\n')
  await file.assertRefusal(insertAfter(at[1]), 'HASHLINE_ALREADY_APPLIED')
  await file.assertEdit(insertAfter(anchorOf(result, 'new')), 'a\nnew\nnew\nb\n')
})

test('the same edit is welcome again once the file has lost its result', async () => {
  const { file, at } = await open('a\nb\n')
  const args = { edits: [{ op: 'insert_after', anchor: at[1], new_text: 'new' }] }
  await file.assertEdit(args, 'a\nnew\nb\n')
  file.put('a\nb\n')
  await file.assertEdit(args, 'a\nnew\nb\n')
})

test('the third identical edit that changes nothing is refused', async () => {
  const { file, at } = await open('a\nb\n')
  const idle = { anchor: at[1], new_string: 'a' }
  await file.assertEdit(idle, 'a\nb\n')
  await file.assertEdit(idle, 'a\nb\n')
  await file.assertRefusal(idle, 'HASHLINE_NOOP_LOOP')
  await file.assertEdit({ anchor: at[1], new_string: 'A' }, 'A\nb\n')
})

test('emptying a file is left to write', async () => {
  const { file, at } = await open('a\nb\n')
  const refusal = await file.assertRefusal({ edits: [{ op: 'delete', anchor: `${at[1]}-${at[2]}` }] }, 'HASHLINE_WOULD_EMPTY')
  assert.match(refusal.text, /\bwrite\b/)
  assertOk(await agent.call('write', { file_path: file.path, content: '' }))
  assert.equal(file.text, '')
})

test('a file that turned binary is not edited', async () => {
  const { file, at } = await open('a\nb\n')
  file.put('a\n\0\0\0\n')
  await file.assertRefusal({ anchor: at[1], new_string: 'A' }, 'HASHLINE_NOT_TEXT')
})

test('more than 1,000 items are refused until the call is split', async () => {
  const { file, at } = await open('a\n')
  const edits = Array.from({ length: 1001 }, (_, index) => ({ op: 'insert_before', anchor: at[1], new_text: `line ${index + 1}` }))
  await file.assertRefusal({ edits }, 'HASHLINE_TOO_LARGE')
  assertOk(await file.edit({ edits: edits.slice(0, 1000) }))
  await file.assertEdit({ edits: edits.slice(1000) }, `${numbered(1001)}a\n`)
})

test('a file over 256 MiB is refused', async () => {
  const file = create(numbered(2000))
  truncateSync(file.disk, 256 * 2 ** 20 + 1)
  assertRefused(await file.read(), 'HASHLINE_TOO_LARGE')
})
