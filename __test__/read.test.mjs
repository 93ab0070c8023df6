import assert from 'node:assert/strict'
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { rowsOf } from '../scripts/rig/rows.mjs'
import { assertOk, assertRefused, numbered, textsOf } from './support/file.mjs'
import { headless } from './support/hosts.mjs'

const { agent, create, open } = await headless()

const tagOf = anchor => anchor.replace(/^\d+/, '')
/** What follows the last row. */
const footerOf = result => result.text.slice(result.text.lastIndexOf('|')).replace(/^.*\n/, '')

test('each line is shown exactly, after its anchor, inside the envelope of the host', async () => {
  const lines = ['function total() {', '\treturn "a|b"  ', '', '  // 总价 🛒', '}']
  const file = create(`${lines.join('\n')}\n`)
  const result = assertOk(await file.read())
  assert.ok(result.text.startsWith(`<path>${file.disk}</path>\n<type>file</type>\n<content>\n`), result.text)
  assert.ok(result.text.endsWith('</content>'))
  assert.deepEqual(rowsOf(result.text).map(row => [row.line, row.text]), lines.map((text, index) => [index + 1, text]))
})

test('tags come from the one-token list, and identical neighbours get different ones', async () => {
  const list = new Set(readFileSync(new URL('../crates/core/src/tags.txt', import.meta.url), 'utf8').split('\n'))
  const tags = Object.values((await open('}\n'.repeat(200))).at).map(tagOf)
  assert.equal(tags.length, 200)
  assert.deepEqual(tags.filter(tag => !list.has(tag)), [])
  assert.deepEqual(tags.filter((tag, index) => tags.slice(index + 1, index + 4).includes(tag)), [])
})

test('a second read, and a first read in a new conversation, give the same anchors', async () => {
  const { file, at } = await open('a\n}\n}\nb\n')
  assert.equal(Object.keys(at).length, 4)
  assert.deepEqual(await file.anchors(), at)
  await agent.delegate(async other => assert.deepEqual(await file.through(other).anchors(), at))
})

test('a line keeps its tag when it moves', async () => {
  const { file, at } = await open('a\nb\n')
  file.put('new\na\nb\n')
  assert.equal((await file.anchors())[3], `3${tagOf(at[2])}`)
})

test('a window shows its own lines, the total and the next offset', async () => {
  const result = await create(numbered(77)).read({ offset: 31, limit: 3 })
  assert.deepEqual(textsOf(result), ['line 31', 'line 32', 'line 33'])
  assert.match(footerOf(result), /\b77\b/)
  assert.match(footerOf(result), /offset\D{1,3}34\b/)
})

test('a read stops at 2,000 lines', async () => {
  const result = await create('x\n'.repeat(2500)).read()
  assert.equal(rowsOf(result.text).length, 2000)
  assert.match(footerOf(result), /offset\D{1,3}2001\b/)
})

test('pages fit 50,000 bytes, and following their footers shows every line once', async () => {
  const lines = Array.from({ length: 700 }, (_, index) => `${index} ${'长'.repeat(60)}`)
  const file = create(`${lines.join('\n')}\n`)
  const shown = []
  for (let offset = 1; offset;) {
    const page = assertOk(await file.read({ offset }))
    assert.ok(Buffer.byteLength(page.text) <= 50_000)
    shown.push(...textsOf(page))
    offset = Number(/offset\D{1,3}(\d+)/.exec(footerOf(page))?.[1])
  }
  assert.deepEqual(shown, lines)
})

for (const [trait, content, mention] of [
  ['CRLF endings', 'a\r\nb\r\n', /CRLF/],
  ['CR endings', 'a\rb\r', /\bCR\b/],
  ['mixed endings', 'a\r\nb\n', /mixed/i],
  ['a BOM', '\ufeffa\nb\n', /BOM/],
  ['no final newline', 'a\nb', /newline/i],
]) {
  test(`a file with ${trait} has plain rows, and the footer tells`, async () => {
    const result = await create(content).read()
    assert.deepEqual(textsOf(result), ['a', 'b'])
    assert.match(footerOf(result), mention)
    assert.doesNotMatch(footerOf(await create('a\nb\n').read()), mention)
  })
}

test('a stray CR is part of its line', async () => {
  assert.deepEqual(textsOf(await create('a\nx\ry\n').read()), ['a', 'x\ry'])
})

test('an empty file has no rows', async () => {
  assert.deepEqual(textsOf(assertOk(await create('').read())), [])
})

test('a long line is cut, and column shows the rest', async () => {
  const file = create(`${'é'.repeat(2000)}TAIL\n`)
  const [head] = textsOf(await file.read())
  assert.ok(head.startsWith('é'.repeat(2000)) && !head.includes('TAIL'))
  assert.match(textsOf(await file.read({ column: 2001 }))[0], /^[^é]*TAIL/)
})

test('the far end of a large file can be read and edited', async () => {
  const content = numbered(300_000)
  const file = create(content)
  const at = await file.anchors({ offset: 299_999 })
  assertOk(await file.edit({ anchor: at[300_000], new_string: 'last' }))
  assert.ok(file.text === content.replace('line 300000\n', 'last\n'))
})

test('a file is the same under every name that reaches it', async () => {
  const { file, at } = await open('a\nb\n')
  const link = `${dirname(file.disk)}-link`
  symlinkSync(dirname(file.disk), link, 'junction')
  await file.assertEdit({ file_path: file.disk, anchor: at[1], new_string: 'A' }, 'A\nb\n')
  await file.assertEdit({ file_path: join(link, 'file.txt'), anchor: at[2], new_string: 'B' }, 'A\nB\n')
})

test('what is not a text file is refused with a code', async () => {
  const binary = create(Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 0x0d, 0xff]))
  assertRefused(await binary.read(), 'HASHLINE_NOT_TEXT')
  assertRefused(await agent.call('read', { file_path: 'missing.txt' }), 'FS_NOT_FOUND')
  assertRefused(await agent.call('read', { file_path: dirname(binary.path) }), 'FS_NOT_REGULAR_FILE')
})

test('arguments with no reading are refused', async () => {
  const file = create('a\n')
  for (const args of [{}, { file_path: 7 }, { file_path: file.path, offset: -1 }, { file_path: file.path, limit: 'many' }]) {
    assertRefused(await agent.call('read', args), 'HASHLINE_BAD_REQUEST')
  }
})

test('a read unlocks the write tool of the host', async () => {
  const file = create('a\n')
  const write = () => agent.call('write', { file_path: file.path, content: 'b\n' })
  assertRefused(await write(), 'FS_NOT_OBSERVED')
  await file.read()
  assertOk(await write())
})

test('a read still brings in a nested AGENTS.md', async () => {
  const file = create('a\n')
  writeFileSync(join(dirname(file.disk), 'AGENTS.md'), 'Indent with three spaces.\n')
  await file.read()
  assert.ok(agent.transcript.some(message => message.includes('Indent with three spaces.')))
})
