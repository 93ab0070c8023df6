import assert from 'node:assert/strict'
import { chmodSync, statSync } from 'node:fs'
import { test } from 'node:test'
import { anchorsOf, assertOk, textsOf } from './support/file.mjs'
import { headless } from './support/hosts.mjs'

const { agent, home, cwd, create, open } = await headless()

const hex = text => Buffer.from(text, 'hex')
const utf16 = text => Buffer.from(text, 'utf16le')
const bytes = (...parts) => Buffer.concat(parts.map(part => Buffer.from(part)))

/** A sentence in each encoding that a guess can find. */
const SAMPLES = {
  GBK: ['这是一个中文文件，用来测试编码。', 'd5e2cac7d2bbb8f6d6d0cec4cec4bcfea3acd3c3c0b4b2e2cad4b1e0c2eba1a3'],
  Big5: ['這是一個中文檔案，用來測試編碼。', 'b36fac4fa440add3a4a4a4e5c0c9aed7a141a5cea8d3b4fab8d5bd73bd58a143'],
  Shift_JIS: ['これは日本語のファイルです。', '82b182ea82cd93fa967b8cea82cc837483408343838b82c582b78142'],
  'EUC-KR': ['이것은 한국어 파일입니다.', 'c0ccb0cdc0ba20c7d1b1b9beee20c6c4c0cfc0d4b4cfb4d92e'],
  'windows-1251': ['Это файл на русском языке.', 'ddf2ee20f4e0e9eb20ede020f0f3f1f1eaeeec20ffe7fbeae52e'],
  'windows-1252': ['Le café est déjà prêt à côté.', '4c6520636166e9206573742064e96ae0207072ea7420e02063f474e92e'],
}

for (const [encoding, [text, encoded]] of Object.entries(SAMPLES)) {
  test(`${encoding} is guessed, edited in its own bytes, and undone`, async () => {
    const before = bytes(hex(encoded), '\r\nold\r\n')
    const file = create(before)
    const page = assertOk(await file.read())
    assert.deepEqual(textsOf(page), [text, 'old'])
    assert.match(page.text, new RegExp(`guess: ${encoding}`))
    await file.assertEdit({ anchor: anchorsOf(page)[2], new_string: text }, bytes(hex(encoded), '\r\n', hex(encoded), '\r\n'))
    assertOk(await file.undo())
    assert.deepEqual(file.bytes, before)
  })
}

for (const [order, encode] of [['little', utf16], ['big', text => utf16(text).swap16()]]) {
  test(`${order}-endian UTF-16 keeps its BOM, its endings and its mode`, async () => {
    // One byte of 上 is a line feed.
    const { file, at } = await open(encode('\ufeff上\r\nb\r\n'))
    chmodSync(file.disk, 0o750)
    const { mode } = statSync(file.disk)
    await file.assertEdit({ anchor: at[2], new_string: '😀\nc' }, encode('\ufeff上\r\n😀\r\nc\r\n'))
    assert.equal(statSync(file.disk).mode, mode)
  })
}

test('a character that the encoding lacks is refused, and GB18030 takes it', async () => {
  const sentence = hex(SAMPLES.GBK[1])
  const { file, at } = await open(bytes(sentence, '\nold\n'))
  assert.match((await file.assertRefusal({ anchor: at[2], new_string: '😀' }, 'HASHLINE_UNENCODABLE')).text, /U\+1F600/)
  const again = await file.anchors({ encoding: 'gb18030' })
  await file.assertEdit({ anchor: again[2], new_string: '😀' }, bytes(sentence, '\n', hex('9439fc36'), '\n'))
})

test('bytes that do not decode, or would encode differently, stay on a changed line', async () => {
  const file = create(bytes(hex('8790ed40ff'), ' v1\n'))
  const at = await file.anchors({ encoding: 'shift_jis' })
  await file.assertEdit({ anchor: at[1], old_string: 'v1', new_string: '表' }, bytes(hex('8790ed40ff'), ' ', hex('955c'), '\n'))
})

test('a chosen encoding holds for the file from then on, in a later run too', async t => {
  const file = create(bytes('// ', hex('c4e3bac3'), '\n'))
  assertOk(await file.read({ encoding: 'gbk' }))
  const page = await file.through((await headless({ t, home, cwd })).agent).read()
  assert.deepEqual(textsOf(page), ['// 你好'])
  assert.doesNotMatch(page.text, /guess/)
})

test('a move between files converts the text', async () => {
  const [text, encoded] = SAMPLES.GBK
  const [from, to] = [await open(bytes(hex(encoded), '\nstays\n')), await open(utf16('\ufeffx\r\n'))]
  assertOk(await agent.call('edit', from.file.item({ edits: [{ op: 'move', anchor: from.at[1], to_file: to.file.path, after: 'end' }] })))
  assert.deepEqual([from.file.text, to.file.bytes], ['stays\n', utf16(`\ufeffx\r\n${text}\r\n`)])
})
