import assert from 'node:assert/strict'
import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { test } from 'node:test'
import { assertOk, assertRefused, textsOf } from './support/file.mjs'
import { headless } from './support/hosts.mjs'

const { agent, home, cwd, open } = await headless()

const undo = args => agent.call('undo_edit', { ...args })

test('it goes back step by step through edits and writes, byte for byte, and the old anchors work again', async () => {
  const versions = ['\ufeffa\r\nb\nc', '\ufeffA\r\nb\nc', '\ufeffA\r\nb', 'written\n']
  const { file, at } = await open(versions[0])
  await file.assertEdit({ anchor: at[1], new_string: 'A' }, versions[1])
  await file.assertEdit({ anchor: at[3], new_string: '' }, versions[2])
  assertOk(await file.write(versions[3]))
  assert.match(assertOk(await undo()).text, /Undid the last write/)
  assert.equal(file.text, versions[2])
  const result = assertOk(await undo({ steps: 2 }))
  assert.equal(file.text, versions[0])
  assert.deepEqual(textsOf(result), ['a', 'b', 'c'])
  await file.assertEdit({ anchor: `${at[1]}-${at[3]}`, new_string: 'x' }, '\ufeffx')
  assert.deepEqual(readdirSync(dirname(file.disk)), ['file.txt'])
})

test('outside changes to other lines are kept', async () => {
  const { file, at } = await open('a\nb\nc\n')
  await file.assertEdit({ anchor: at[2], new_string: 'B' }, 'a\nB\nc\n')
  file.put('new\na\nB\nTHEIRS\n')
  assertOk(await undo())
  assert.equal(file.text, 'new\na\nb\nTHEIRS\n')
})

test('it is refused in all files while one has other lines, and works once they are back', async () => {
  const [one, two] = [await open('a\nz\n'), await open('b\nz\n')]
  assertOk(await agent.call('edit', { edits: [one, two].map(({ file, at }) => file.item({ op: 'set_line', anchor: at[1], new_text: 'X' })) }))
  two.file.put('THEIRS\nz\n')
  assertRefused(await one.file.undo(), 'HASHLINE_UNDO_STALE')
  assert.equal(one.file.text, 'X\nz\n')
  two.file.put('X\nz\n')
  assertOk(await one.file.undo())
  assert.deepEqual([one.file.text, two.file.text], ['a\nz\n', 'b\nz\n'])
})

test('a created file is removed only while it is unchanged', async () => {
  const { file, at } = await open('a\nb\n')
  const created = `${file.disk}.new`
  await file.assertEdit({ edits: [{ op: 'move', anchor: at[1], to_file: created, after: 'end' }] }, 'b\n')
  writeFileSync(created, 'a\nTHEIRS\n')
  assertRefused(await undo(), 'HASHLINE_UNDO_STALE')
  writeFileSync(created, 'a\n')
  assertOk(await undo())
  assert.deepEqual([file.text, existsSync(created)], ['a\nb\n', false])
})

test("without file_path it never reverts another agent's change", async () => {
  const { file, at } = await open('a\nb\nc\n')
  await file.assertEdit({ anchor: at[1], new_string: 'A' }, 'A\nb\nc\n')
  await agent.delegate(async subagent => {
    assertRefused(await subagent.call('undo_edit', {}), 'HASHLINE_UNDO_UNAVAILABLE')
    const theirs = file.through(subagent)
    await theirs.assertEdit({ anchor: (await theirs.anchors())[3], new_string: 'C' }, 'A\nb\nC\n')
  })
  assertOk(await undo())
  assert.equal(file.text, 'a\nb\nC\n')
})

test('with file_path it reaches a call from an earlier run', async t => {
  const earlier = await headless({ t, home, cwd })
  const { file, at } = await earlier.open('a\nb\n')
  await file.assertEdit({ anchor: at[1], new_string: 'A' }, 'A\nb\n')
  await earlier.host.stop()
  assertOk(await file.through(agent).undo())
  assert.equal(file.text, 'a\nb\n')
})

test('the sandbox holds for undo', async t => {
  const { file, at } = await open('a\nb\n')
  await file.assertEdit({ anchor: at[1], new_string: 'A' }, 'A\nb\n')
  const confined = await headless({ t, home, cwd, env: { DSH_PERMISSION_MODE: 'read-only' } })
  assertRefused(await file.through(confined.agent).undo(), 'FS_SANDBOX_DENIED')
  assert.equal(file.text, 'A\nb\n')
})
