import assert from 'node:assert/strict'
import { truncateSync } from 'node:fs'
import { test } from 'node:test'
import { anchorsOf, assertOk, assertRefused, numbered } from './support/file.mjs'
import { headless } from './support/hosts.mjs'

const MIB = 2 ** 20

const FILES = {
  'a file of 256 MiB': () => Buffer.alloc(256 * MIB, `${'wide '.repeat(25)}..\n`),
  'a file of 5 million lines': () => Buffer.from(numbered(5_000_000)),
}

for (const [name, make] of Object.entries(FILES)) {
  test(`${name} is read and edited in at most 4 times its size, around an outside change, and undone`, async t => {
    const { create } = await headless({ t })
    const { peakMb: idle } = await create('a\n').read()
    const before = make()
    const file = create(before)
    const at = anchorsOf(assertOk(await file.read({ offset: 2_000_000, limit: 2 })))
    assertOk(await file.edit({ anchor: at[2_000_000], new_string: 'FIRST' }))
    file.put(file.bytes.fill('#', 0, 4))
    const { peakMb } = assertOk(await file.edit({ anchor: at[2_000_001], new_string: 'SECOND' }))
    assert.ok(file.bytes.includes('\nFIRST\nSECOND\n'))
    assertOk(await file.undo({ steps: 2 }))
    assert.ok(file.bytes.equals(before.fill('#', 0, 4)))
    const times = (peakMb - idle) / (before.length / MIB)
    t.diagnostic(`${times.toFixed(1)} times its size`)
    assert.ok(times <= 4, `${times} times its size`)
  })
}

test('a file past the limit is refused without being read', async t => {
  const { create } = await headless({ t })
  const { peakMb: idle } = await create('a\n').read()
  const file = create('a\n')
  truncateSync(file.disk, 256 * MIB + 1)
  assert.ok(assertRefused(await file.read(), 'HASHLINE_TOO_LARGE').peakMb - idle < 100)
})
