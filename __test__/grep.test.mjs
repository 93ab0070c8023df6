import assert from 'node:assert/strict'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { anchorOf } from '../scripts/rig/rows.mjs'
import { assertOk, assertRefused, numbered, textsOf } from './support/file.mjs'
import { headless, settings } from './support/hosts.mjs'

const { agent, create } = await headless()

const grep = (file, args) => agent.call('grep', { path: file.path, ...args })

test('rows from several files are edited in one call, with no read', async () => {
  const files = [create('use(oldName)\nkeep\n'), create('\ufeffkeep\r\noldName(1)\r\n')]
  const hits = assertOk(await agent.call('grep', { pattern: 'oldName' }))
  const rename = (file, line) => file.item({ op: 'replace_within', anchor: anchorOf(hits, line), old_text: 'oldName', new_text: 'fresh' })
  assertOk(await agent.call('edit', { edits: [rename(files[0], 'use(oldName)'), rename(files[1], 'oldName(1)')] }))
  assert.deepEqual(files.map(file => file.text), ['use(fresh)\nkeep\n', '\ufeffkeep\r\nfresh(1)\r\n'])
})

test('context rows count as shown, and the lines between two matches do not', async () => {
  const file = create(numbered(20))
  const hits = assertOk(await grep(file, { pattern: 'line (5|15)$', context: 1 }))
  assert.deepEqual(textsOf(hits), [4, 5, 6, 14, 15, 16].map(number => `line ${number}`))
  const range = (first, last) => `${anchorOf(hits, `line ${first}`)}-${anchorOf(hits, `line ${last}`)}`
  await file.assertRefusal({ anchor: range(6, 14), new_string: 'x' }, 'HASHLINE_RANGE_UNSEEN')
  await file.assertEdit({ anchor: range(4, 6), new_string: 'x' }, numbered(20).replace('line 4\nline 5\nline 6', 'x'))
})

test('a row has the anchor that read gives its line', async () => {
  const file = create('a\nb\n')
  assert.equal(anchorOf(await grep(file, { pattern: 'b' }), 'b'), (await file.anchors())[2])
})

test('text is found in UTF-16 and in GBK', async () => {
  const gbk = Buffer.from('d5e2cac7d2bbb8f6d6d0cec4cec4bcfea3acd3c3c0b4b2e2cad4b1e0c2eba1a30a', 'hex')
  for (const bytes of [gbk, Buffer.from('\ufeff这是一个中文文件，用来测试编码。\n', 'utf16le')]) {
    assert.deepEqual(textsOf(await grep(create(bytes), { pattern: '中文' })), ['这是一个中文文件，用来测试编码。'])
  }
})

test('a match deep in a long line is shown where it is', async () => {
  const [row] = textsOf(await grep(create(`${'a'.repeat(50_000)}NEEDLE${'b'.repeat(50_000)}\n`), { pattern: 'NEEDLE' }))
  assert.match(row, /aNEEDLEb.*cut/)
})

test('past 250 matches the whole list is stored, and the result says where', async () => {
  const { text, meta } = assertOk(await grep(create(numbered(400)), { pattern: 'line' }))
  assert.match(text, /^Found 250 of 400 matches/)
  assert.match(readFileSync(/stored at: (\S+?)\.?\s/.exec(text)[1], 'utf8'), /Line 400: line 400/)
  assert.deepEqual([meta.shape, meta.total, meta.truncated, meta.files[0].matches.length], ['matches', 400, true, 250])
})

test('bad arguments are refused with their cause', async () => {
  assert.match(assertRefused(await agent.call('grep', { pattern: '(' }), 'HASHLINE_BAD_REQUEST').text, /unclosed group/)
  assertRefused(await agent.call('grep', { pattern: 'a', include: '!*.js' }), 'HASHLINE_BAD_REQUEST')
  assertRefused(await agent.call('grep', { pattern: 'a', path: 'nowhere' }), 'FS_NOT_FOUND')
})

test("it finds the lines that the host's grep finds", async t => {
  const both = await headless({ t, patch: [settings({ replaceBuiltinEdit: false })] })
  const tree = {
    '.git/HEAD': 'needle\n',
    '.gitignore': 'built/\n*.log\n',
    '.ignore': 'vendor\n',
    '.hidden/a.js': 'needle\n',
    'a.js': 'Needle\nneedle\n',
    'binary.bin': '\0needle\n',
    'built/b.js': 'needle\n',
    'run.log': 'needle\n',
    'src/名 字.ts': 'x\r\nneedle 针\r\n',
    'vendor/c.js': 'needle',
  }
  for (const [path, text] of Object.entries(tree)) {
    mkdirSync(dirname(join(both.cwd, path)), { recursive: true })
    writeFileSync(join(both.cwd, path), text)
  }
  const found = async (tool, args) => assertOk(await both.agent.call(tool, args)).meta.files
    .flatMap(({ path, matches }) => matches.map(({ lineNumber, line }) => `${path.replace(/^\.\//, '')}:${lineNumber}:${line}`)).toSorted()
  for (const args of [
    { pattern: 'needle' },
    { pattern: '(?i)^needle\\b' },
    { pattern: '\\p{Han}' },
    { pattern: 'needle', include: '*.{js,log}' },
    { pattern: 'needle', include: 'src/**' },
    { pattern: 'needle', path: 'built' },
    { pattern: 'needle', path: 'run.log' },
  ]) {
    const theirs = await found('grep', args)
    assert.notDeepEqual(theirs, [])
    assert.deepEqual(await found('hashline_grep', args), theirs, JSON.stringify(args))
  }
})
