import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { test } from 'node:test'
import { anchorOf } from '../scripts/rig/rows.mjs'
import { anchorsOf, assertOk, assertRefused } from './support/file.mjs'
import { fixture, headless } from './support/hosts.mjs'
import { toolOf } from './support/surface.mjs'

const files = {
  '/remote/bytes.txt': '\ufeffa\r\nb\r\n',
  '/remote/shared.txt': 'a\nb\nc\n',
  '/remote/wide.txt': [...Buffer.from('\ufeffa\nb\n', 'utf16le')],
  '/remote/moves.txt': 'a\nb\n',
  '/remote/.gitignore': 'built\n',
  '/remote/src/found.js': 'x\nneedle\n',
  '/remote/src/built/ignored.js': 'needle\n',
}
const { agent, cwd } = await headless({ patch: [{ id: 'fs-sandbox', disabled: true }, fixture('memory-fs', { files })] })

const backstage = async (name, text) => JSON.parse((await agent.call('backstage', { path: `/remote/${name}`, text })).text)
const read = async file_path => anchorsOf(assertOk(await agent.call('read', { file_path })))
const setLine = (file_path, anchor, new_string) => agent.call('edit', { file_path, anchor, new_string })

test('a file that exists only in the backend is edited there, byte for byte', async () => {
  assertOk(await setLine('bytes.txt', (await read('bytes.txt'))[2], 'x\ny'))
  assert.equal(await backstage('bytes.txt'), '\ufeffa\r\nx\r\ny\r\n')
  assert.deepEqual(readdirSync(cwd), [])
})

test('an outside change is followed or refused, as on disk', async () => {
  const at = await read('shared.txt')
  await backstage('shared.txt', 'new\na\nTHEIRS\nc\n')
  assertOk(await setLine('shared.txt', at[1], 'A'))
  const refusal = assertRefused(await setLine('shared.txt', at[2], 'B'), 'HASHLINE_STALE_ANCHOR')
  assertOk(await setLine('shared.txt', anchorOf(refusal, 'THEIRS'), 'B'))
  assert.equal(await backstage('shared.txt'), 'new\nA\nB\nc\n')
})

test('a file from write takes a literal edit', async () => {
  assertOk(await agent.call('write', { file_path: 'new.txt', content: 'a\n' }))
  assertOk(await agent.call('edit', { file_path: 'new.txt', old_string: 'a', new_string: 'b' }))
  assert.equal(await backstage('new.txt'), 'b\n')
})

test('a missing file keeps the code of the host', async () => {
  assertRefused(await agent.call('read', { file_path: 'missing.txt' }), 'FS_NOT_FOUND')
})

test('a backend with no sandbox is offered no escalation', () => {
  assert.equal(toolOf(agent, 'edit').parameters.properties.sandbox_permissions, undefined)
})

test('grep searches the backend under its ignore rules, and its rows can be edited', async () => {
  const hits = assertOk(await agent.call('grep', { pattern: 'needle', path: 'src' }))
  assert.match(hits.text, /^Found 1 match\n\nsrc\/found\.js\n/)
  assertOk(await setLine('src/found.js', anchorOf(hits, 'needle'), 'thread'))
  assert.equal(await backstage('src/found.js'), 'x\nthread\n')
})

test('a file that is not UTF-8 is read, and its edit is refused with the reason', async () => {
  const { text } = assertRefused(await setLine('wide.txt', (await read('wide.txt'))[1], 'A'), 'HASHLINE_UNENCODABLE')
  assert.match(text, /not local/)
})

test('an undo that would have to remove a file is refused whole', async () => {
  const edits = [{ op: 'move', anchor: (await read('moves.txt'))[1], to_file: 'moved.txt', after: 'end' }]
  assertOk(await agent.call('edit', { file_path: 'moves.txt', edits }))
  assert.match(assertRefused(await agent.call('undo_edit', {}), 'HASHLINE_UNDO_UNAVAILABLE').text, /not local/)
  assert.deepEqual([await backstage('moves.txt'), await backstage('moved.txt')], ['b\n', 'a\n'])
})
