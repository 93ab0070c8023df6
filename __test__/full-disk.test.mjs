// A small tmpfs is a disk that really fills up. Mounting one takes root on Linux.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { makeHome } from '../scripts/rig/home.mjs'
import { scratch } from '../scripts/rig/scratch.mjs'
import { assertOk, assertRefused, numbered } from './support/file.mjs'
import { headless } from './support/hosts.mjs'

/** Returns the way to fill the disk, which returns the way to make room again. */
function smallDisk(t, folder) {
  mkdirSync(folder, { recursive: true })
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=2m', 'tmpfs', folder]).status !== 0) return t.skip('no tmpfs can be mounted')
  t.after(() => spawnSync('umount', ['--lazy', folder]))
  return () => {
    assert.throws(() => writeFileSync(join(folder, 'filler'), Buffer.alloc(4 << 20)), { code: 'ENOSPC' })
    return () => rmSync(join(folder, 'filler'))
  }
}

test('when the disk of the store is full, reading works, nothing is written, and the edit lands once there is room', async t => {
  const home = makeHome()
  const fill = smallDisk(t, join(home, 'plugins/dsh-hashline'))
  if (!fill) return
  const { open } = await headless({ t, home })
  await open('the store exists now\n')
  const makeRoom = fill()
  const { file, at } = await open(numbered(1000))
  await file.assertRefusal({ anchor: at[1], new_string: 'A' }, 'HASHLINE_UNDO_UNAVAILABLE')
  assert.match(assertRefused(await file.write('gone\n')).text, /HASHLINE_UNDO_UNAVAILABLE/)
  makeRoom()
  await file.assertEdit({ anchor: at[1], new_string: 'A' }, numbered(1000).replace('line 1', 'A'))
  assertOk(await file.undo())
  assert.equal(file.text, numbered(1000))
})

for (const encoding of ['utf8', 'utf16le']) {
  test(`when the disk of a ${encoding} file is full, it stays whole and nothing is left beside it`, async t => {
    const cwd = scratch('work')
    const fill = smallDisk(t, cwd)
    if (!fill) return
    const encode = text => Buffer.from(`\ufeff${text}`, encoding)
    const { file, at } = await (await headless({ t, cwd })).open(encode('a\nb\n'))
    const makeRoom = fill()
    assert.match((await file.assertRefusal({ anchor: at[1], new_string: 'A' })).text, /ENOSPC/)
    assert.deepEqual(readdirSync(dirname(file.disk)), ['file.txt'])
    assertRefused(await file.undo(), 'HASHLINE_UNDO_UNAVAILABLE')
    makeRoom()
    await file.assertEdit({ anchor: at[1], new_string: 'A' }, encode('A\nb\n'))
  })
}
