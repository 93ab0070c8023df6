import assert from 'node:assert/strict'
import { existsSync, rmSync } from 'node:fs'
import { test } from 'node:test'
import { anchorOf } from '../scripts/rig/rows.mjs'
import { assertOk, assertRefused, numbered, textsOf } from './support/file.mjs'
import { headless, settings } from './support/hosts.mjs'

const { create, open } = await headless()

test('the result has rows, which can be edited with no read', async () => {
  const file = create('')
  rmSync(file.disk)
  await file.assertEdit({ anchor: anchorOf(assertOk(await file.write('a\nb\n')), 'b'), new_string: 'B' }, 'a\nB\n')
})

test('lines that it did not change keep their anchors, and the others lose them', async () => {
  const { file, at } = await open('a\nb\nc\n')
  assertOk(await file.write('new\na\nB\nc\n'))
  await file.assertRefusal({ anchor: at[2], new_string: 'x' }, 'HASHLINE_STALE_ANCHOR')
  await file.assertEdit({ anchor: at[3], new_string: 'C' }, 'new\na\nB\nC\n')
})

test('the rows of a long file are bounded, whole, and say how to go on', async () => {
  const { file } = await open('a\n')
  const result = assertOk(await file.write(numbered(5000)))
  const texts = textsOf(result)
  assert.ok(result.text.length < 8192)
  assert.equal(`${texts.join('\n')}\n`, numbered(texts.length))
  assert.ok(result.text.includes(`offset=${texts.length + 1}`))
})

test('pasted rows are refused, and look-alikes are written as given', async () => {
  const { file, at } = await open('a\nb\n')
  assert.match(assertRefused(await file.write(`${at[1]}|a\n${at[2]}|b\n`)).text, /\[HASHLINE_PASTED_ANCHOR\]/)
  assert.equal(file.text, 'a\nb\n')
  assertOk(await file.write('77zzz|a\n'))
  assert.equal(file.text, '77zzz|a\n')
})

test('a write that the host refuses leaves no history', async () => {
  const file = create('never read\n')
  assertRefused(await file.write('x\n'))
  assertRefused(await file.undo(), 'HASHLINE_UNDO_UNAVAILABLE')
})

test('with autoRead off there are no rows, and undo still works', async t => {
  const file = (await headless({ t, patch: [settings({ autoRead: false })] })).create('')
  rmSync(file.disk)
  assert.deepEqual(textsOf(assertOk(await file.write('a\n'))), [])
  assertOk(await file.undo())
  assert.ok(!existsSync(file.disk))
})
