import assert from 'node:assert/strict'
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { CACHE } from '../scripts/lib/paths.mjs'
import { anchorsOf, assertOk, assertRefused } from './support/file.mjs'
import { fixture, headless } from './support/hosts.mjs'

const { agent, open } = await headless({ patch: [fixture('interference')] })

const edit = edits => agent.call('edit', { edits })

/** One call that changes `other`, and moves a line from `source` into a file that it creates. */
async function threeFiles() {
  const [other, source] = [await open('\ufeffa\r\nb\r\n'), await open('stays\nmoves')]
  const created = `${source.file.disk}.new`
  const edits = [
    other.file.item({ op: 'set_line', anchor: other.at[1], new_text: 'A' }),
    source.file.item({ op: 'move', anchor: source.at[2], to_file: created, after: 'end' }),
  ]
  const contents = () => [other.file.text, source.file.text, existsSync(created) && readFileSync(created, 'utf8')]
  return { edits, contents, disks: { other: other.file.disk, source: source.file.disk, created } }
}
const BEFORE = ['\ufeffa\r\nb\r\n', 'stays\nmoves', false]
const AFTER = ['\ufeffA\r\nb\r\n', 'stays', 'moves']

for (const failing of ['other', 'created', 'source']) {
  test(`when the write of the ${failing} file fails, all three are as they were, and the call can be sent again`, async () => {
    const { edits, contents, disks } = await threeFiles()
    writeFileSync(`${disks[failing]}.fail`, '0')
    const { text } = assertRefused(await edit(edits), 'FS_IO_ERROR')
    assert.match(text, /the disk failed/)
    assert.equal(text.match(/^- .*(unchanged|removed again)$/gm).length, 3, text)
    assert.deepEqual(contents(), BEFORE)
    rmSync(`${disks[failing]}.fail`)
    assertOk(await edit(edits))
    assert.deepEqual(contents(), AFTER)
  })
}

test('a file that cannot be restored is named, and undo reverts it later', async () => {
  const { edits, contents, disks } = await threeFiles()
  writeFileSync(`${disks.other}.fail`, '1')
  writeFileSync(`${disks.source}.fail`, '0')
  assert.match(assertRefused(await edit(edits)).text, new RegExp(`${edits[0].file_path}: CHANGED`))
  assert.deepEqual(contents(), [AFTER[0], BEFORE[1], false])
  for (const disk of [disks.other, disks.source]) rmSync(`${disk}.fail`)
  assertOk(await agent.call('undo_edit', {}))
  assert.deepEqual(contents(), BEFORE)
})

test('a change to the last file just before its write is kept, and the call still lands once', async () => {
  const { edits, contents, disks } = await threeFiles()
  writeFileSync(`${disks.source}.race`, 'THEIRS\nstays\nmoves')
  assertOk(await edit(edits))
  assert.deepEqual(contents(), AFTER.with(1, 'THEIRS\nstays'))
})

test('a stale anchor or a read-only file anywhere stops every write', async () => {
  const { edits, contents, disks } = await threeFiles()
  chmodSync(disks.source, 0o444)
  assertRefused(await edit(edits), 'HASHLINE_READ_ONLY')
  chmodSync(disks.source, 0o644)
  writeFileSync(disks.source, 'stays\nTHEIRS')
  assertRefused(await edit(edits), 'HASHLINE_STALE_ANCHOR')
  assert.deepEqual(contents(), BEFORE.with(1, 'stays\nTHEIRS'))
})

test('a file outside the sandbox stops every write', async t => {
  // The sandbox allows the temporary folder, which a checkout may be in too.
  const outside = mkdtempSync(join(existsSync('/var/tmp') ? '/var/tmp' : CACHE, 'outside-'))
  t.after(() => rmSync(outside, { recursive: true }))
  const { edits, contents } = await threeFiles()
  assertRefused(await edit(edits.with(1, { ...edits[1], to_file: join(outside, 'new') })), 'FS_SANDBOX_DENIED')
  assert.deepEqual(contents(), BEFORE)
  assert.ok(!existsSync(join(outside, 'new')))
})

test('two names for one file are one file', async () => {
  const { file, at } = await open('a\nb\nc\n')
  const link = `${file.disk}.link`
  symlinkSync(file.disk, link)
  assert.deepEqual(anchorsOf(await agent.call('read', { file_path: link })), at)
  const set = (file_path, line, new_text) => ({ op: 'set_line', file_path, anchor: at[line], new_text })
  assertRefused(await edit([set(file.path, 2, 'x'), set(link, 2, 'y')]), 'HASHLINE_OVERLAP')
  assertOk(await edit([set(file.path, 1, 'A'), set(link, 3, 'C')]))
  assert.equal(file.text, 'A\nb\nC\n')
})
