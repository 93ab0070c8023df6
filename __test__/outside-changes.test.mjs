import assert from 'node:assert/strict'
import { existsSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { test } from 'node:test'
import { assertRefused } from './support/file.mjs'
import { fixture, headless } from './support/hosts.mjs'

const { open } = await headless({ patch: [fixture('interference')] })

for (const [change, before, theirs, line, after] of [
  ['other lines were reformatted', 'a=1\nb\n', 'a = 1\n\nb\n', 2, 'a = 1\n\nX\n'],
  ['lines above were removed', 'a\nb\nc\nd\n', 'c\nd\n', 4, 'c\nX\n'],
  ['a similar function came above', 'h\nf() {\n  ret\n}\n', 'h\ng() {\n  ret\n}\nf() {\n  ret\n}\n', 3, 'h\ng() {\n  ret\n}\nf() {\nX\n}\n'],
]) {
  test(`an anchor follows its line after ${change}`, async () => {
    const { file, at } = await open(before)
    file.put(theirs)
    await file.assertEdit({ anchor: at[line], new_string: 'X' }, after)
  })
}

for (const [change, before, theirs, line] of [
  ['a space in its line changed', 'h\nrm("a /b")\n', 'h\nrm("a/b")\n', 2],
  ['its line was indented', 'h\nq()\n', 'h\n  q()\n', 2],
  ['its line grew', 'h\nx = 1', 'h\nx = 100', 2],
  ['its line went and a twin remains', 'h\nf() {\n  ret\n}\ng() {\n  ret\n}\n', 'h\nf() {\n}\ng() {\n  ret\n}\n', 3],
  ['its block was duplicated', 'h\na\nb\nz\n', 'h\na\nb\na\nb\nz\n', 2],
  ['its block was duplicated amid other changes', 'h\n\nopen\na\nb\nc\nd\n\nz\n', 'h\na\nb\nc\nd\n\nnew\na\nb\nc\nd\n\nmore\nz\n', 5],
  ['its block was duplicated and other blank lines went', 'h\n\no\n\np\na\nb\nc\nd\n\nz\n', 'h\na\nb\nc\nd\n\nnew\na\nb\nc\nd\n\nmore\nz\n', 10],
  ['a re-indent gave an outer brace its bytes', 'h\nf {\n  g {\n    x\n  }\n}\n', 'h\n  f {\n    g {\n      x\n    }\n  }\n', 5],
]) {
  test(`an anchor is stale after ${change}, even once the file was read elsewhere`, async () => {
    const { file, at } = await open(before)
    file.put(theirs)
    await file.read({ limit: 1 })
    await file.assertRefusal({ anchor: at[line], new_string: 'X' }, 'HASHLINE_STALE_ANCHOR')
  })
}

test('a literal survives a change elsewhere, but does not move to a twin', async () => {
  const { file } = await open('f:\n  go(1)\ng:\n  stop()\n')
  file.put('new\nf:\n  go(1)\ng:\n  stop()\n')
  await file.assertEdit({ old_string: 'stop', new_string: 'halt' }, 'new\nf:\n  go(1)\ng:\n  halt()\n')
  file.put('new\nf:\n  go(2)\ng:\n  go(1)\n')
  await file.assertRefusal({ old_string: 'go(1)', new_string: 'go(9)' })
})

test('a change that keeps the size and the modification time is noticed', async () => {
  const { file, at } = await open('a\nb\n')
  const { atime, mtime } = statSync(file.disk)
  file.put('a\nc\n')
  utimesSync(file.disk, atime, mtime)
  await file.assertRefusal({ anchor: at[2], new_string: 'X' }, 'HASHLINE_STALE_ANCHOR')
})

test('a deleted file is not brought back', async () => {
  const { file, at } = await open('a\nb\n')
  rmSync(file.disk)
  assert.match(assertRefused(await file.edit({ anchor: at[1], new_string: 'X' })).code, /^FS_/)
  assert.ok(!existsSync(file.disk))
})

test('an edit is planned again when another line changes just before its write', async () => {
  const { file, at } = await open('a\nb\n')
  writeFileSync(`${file.disk}.race`, 'THEIRS\na\nb\n')
  await file.assertEdit({ anchor: at[2], new_string: 'B' }, 'THEIRS\na\nB\n')
})

test('an edit is refused when its own line changes just before its write', async () => {
  const { file, at } = await open('a\nb\n')
  writeFileSync(`${file.disk}.race`, 'a\nTHEIRS\n')
  assertRefused(await file.edit({ anchor: at[2], new_string: 'B' }), 'HASHLINE_STALE_ANCHOR')
  assert.equal(file.text, 'a\nTHEIRS\n')
})
