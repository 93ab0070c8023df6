// The addon with no host. Every platform's binary has to pass this, under emulators too, so it starts no process.
import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, resolve, sep, toNamespacedPath } from 'node:path'
import { describe, test } from 'node:test'
import { describeTools, EditRequest, Engine, ReadRequest, Search, UndoRequest } from 'dsh-hashline/core'
import { DATA_DIRECTORY } from '../npm/core/home.js'
import { loadAddon } from '../npm/plugin/addon.js'
import { anchorOf, rowsOf } from '../scripts/rig/rows.mjs'
import { scratch } from '../scripts/rig/scratch.mjs'

const CALL = {}
const json = JSON.stringify

function create(content, name = 'file.txt', folder = scratch('addon')) {
  const path = join(folder, name)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return path
}

function open(t, directory = scratch('store')) {
  const engine = new Engine(directory)
  t.after(() => engine.close())
  return { engine, directory, session: engine.session('agent') }
}

const inputOf = path => ({ path, key: realpathSync.native(path), diskPath: path })

const read = (session, path, fields, call = CALL) =>
  session.read(call, new ReadRequest(json({ file_path: path, ...fields }), call), inputOf(path))

function perform(session, plan, path) {
  writeFileSync(path, plan.bytes(0, 'after'))
  return session.commit(CALL, plan)
}

async function edit(session, path, fields) {
  const request = new EditRequest(json({ file_path: path, ...fields }), CALL)
  return perform(session, await session.prepareEdit(CALL, request, request.paths.map(inputOf)), path)
}

async function grep({ engine, session }, folder, fields) {
  const search = new Search(engine, json(fields), CALL)
  await search.walk(folder, folder)
  const names = search.leadingFiles()
  return { names, reply: await search.show(session, CALL, names.map(path => ({ ...inputOf(join(folder, path)), path }))) }
}

const chosen = process.env.NAPI_RS_NATIVE_LIBRARY_PATH
test('the binary under test is the one that loaded', { skip: !chosen }, () => {
  assert.equal(createRequire(import.meta.url)(resolve(chosen)).Engine, Engine)
})

test('anchors are the same on every platform', async t => {
  const path = create('alpha\nbeta\n')
  const anchors = async call => rowsOf((await read(open(t).session, path, {}, call)).text).map(row => row.anchor)
  assert.deepEqual(await anchors(CALL), ['1aul', '2ico'])
  assert.deepEqual(await anchors({ settings: { anchorStyle: 'hex' } }), ['1:b6a9', '2:f2c8'])
})

test('an edit keeps the BOM and each line ending', async t => {
  const { session } = open(t)
  const path = create('\ufeffone\r\ntwo\r\nthree\n')
  await edit(session, path, { anchor: anchorOf(await read(session, path), 'two'), new_string: '二' })
  assert.equal(readFileSync(path, 'utf8'), '\ufeffone\r\n二\r\nthree\n')
})

test('a UTF-16 file is written back as UTF-16', async t => {
  const { session } = open(t)
  const path = create(Buffer.from('\ufeffone\r\ntwo\r\n', 'utf16le'))
  await edit(session, path, { anchor: anchorOf(await read(session, path), 'two'), new_string: '二' })
  assert.equal(readFileSync(path, 'utf16le'), '\ufeffone\r\n二\r\n')
})

test('an anchor follows a line that moved, and is refused for one that changed', async t => {
  const { session } = open(t)
  const path = create('one\ntwo\nthree\n')
  const page = await read(session, path)
  writeFileSync(path, 'zero\none\ntwo\nTHREE\n')
  await edit(session, path, { anchor: anchorOf(page, 'one'), new_string: '1' })
  await assert.rejects(edit(session, path, { anchor: anchorOf(page, 'three'), new_string: '3' }), { code: 'HASHLINE_STALE_ANCHOR' })
  assert.equal(readFileSync(path, 'utf8'), 'zero\n1\ntwo\nTHREE\n')
})

test('bad arguments and a missing file are errors with codes', async t => {
  assert.throws(() => new EditRequest('{"edits": 7}', CALL), { code: 'HASHLINE_BAD_REQUEST' })
  const path = join(scratch('addon'), 'none', 'absent.txt')
  await assert.rejects(open(t).session.read(CALL, new ReadRequest(json({ file_path: path }), CALL), { path, diskPath: path }), { code: 'FS_NOT_FOUND' })
})

test('another engine lists an edit from the store, and undoes it', async t => {
  const first = open(t, join(scratch('store'), 'new folder', '历史'))
  const path = create('one\ntwo\n')
  await edit(first.session, path, { anchor: anchorOf(await read(first.session, path), 'two'), new_string: '2' })
  assert.ok(existsSync(join(first.directory, 'history.sqlite')))

  const { engine, session } = open(t, first.directory)
  const { key } = inputOf(path)
  assert.deepEqual((await engine.history(key, 10)).map(({ tool, files }) => ({ tool, files })), [{ tool: 'edit', files: [key] }])
  const request = new UndoRequest(json({ file_path: path }), CALL)
  const inputs = (await session.undoFiles(CALL, request, key)).map(inputOf)
  await perform(session, await session.prepareUndo(CALL, request, key, inputs), path)
  assert.equal(readFileSync(path, 'utf8'), 'one\ntwo\n')
})

test('a lock keeps another engine out until it is released', t => {
  const { engine, directory } = open(t)
  const other = open(t, directory).engine
  const held = engine.tryLock(['file'])
  assert.equal(other.tryLock(['file']), null)
  held.release()
  const next = other.tryLock(['file'])
  assert.notEqual(next, null)
  next.release()
})

test('a search obeys ignore files and globs, and its anchors edit', async t => {
  const opened = open(t)
  const folder = scratch('addon')
  create('build/\n', '.ignore', folder)
  for (const name of ['src/build/out.txt', 'src/notes.md', 'top.txt']) create('needle\n', name, folder)
  const path = create('hay\r\nneedle\r\n', 'src/deep/a.txt', folder)
  const { names, reply } = await grep(opened, folder, { pattern: 'needle', include: 'src/**/*.txt' })
  assert.deepEqual(names, [join('src', 'deep', 'a.txt')])
  await edit(opened.session, path, { anchor: anchorOf(reply, 'needle'), new_string: 'pin' })
  assert.equal(readFileSync(path, 'utf8'), 'hay\r\npin\r\n')
})

test('the grammars, which are C, find definitions', async t => {
  const { session } = open(t)
  for (const [name, definition, rest] of [
    ['a.py', 'def total():', '    return 1'],
    ['a.ts', 'function total(): string {', '  return `${1}`\n}'],
    ['a.rs', 'fn total() {', '    r#"raw"#;\n}'],
    ['a.cpp', 'int total() {', '  return 1;\n}'],
    ['a.md', '# Total', 'Text.'],
  ]) {
    const page = await read(session, create(`${definition}\n${rest}\n`, name), { outline: true })
    assert.deepEqual(rowsOf(page.text).map(row => row.text), [definition], name)
  }
})

test('the guard parses both shells', async () => {
  const { guardCall } = await loadAddon(DATA_DIRECTORY)
  const workspace = dirname(create('one\n'))
  const elsewhere = scratch('elsewhere')
  const facts = { workspace: [workspace], homeDirectory: elsewhere, tempDirectory: elsewhere, strict: true, editTool: 'edit', hasWriteTool: true, chinese: false }
  const judge = (tool, command) => guardCall({ ...facts, tool, arguments: { command } })
  assert.match(await judge('bash', 'echo two >> file.txt'), /file\.txt/)
  assert.match(await judge('pwsh', `Set-Content '${join(workspace, 'file.txt')}' two`), /file\.txt/)
  assert.equal(await judge('pwsh', `Set-Content '${join(elsewhere, 'file.txt')}' two`), null)
})

test('the tools are described in both languages', () => {
  assert.match(describeTools(CALL, []).edit.guidance, /anchor/)
  assert.match(describeTools({ settings: { zhPrompt: true } }, []).edit.guidance, /锚点/)
})

describe('one file under another spelling of its path', () => {
  const everywhere = {
    'dot segments': path => `${dirname(path)}${sep}.${sep}..${sep}my 项目${sep}file.txt`,
  }
  const onWindows = {
    'forward slashes': path => path.replaceAll('\\', '/'),
    'a lower-case drive letter': path => path[0].toLowerCase() + path.slice(1),
    'upper case': path => path.toUpperCase(),
    'the \\\\?\\ prefix': toNamespacedPath,
  }
  for (const [spelling, respell] of Object.entries({ ...everywhere, ...(process.platform === 'win32' && onWindows) })) {
    test(`with ${spelling}, it is edited and searched`, async t => {
      const opened = open(t)
      const path = create('one\ntwo\n', 'my 项目/file.txt')
      const page = await read(opened.session, path)
      await edit(opened.session, respell(path), { anchor: anchorOf(page, 'two'), new_string: '2' })
      assert.equal(readFileSync(path, 'utf8'), 'one\n2\n')
      const { names } = await grep(opened, dirname(respell(path)), { pattern: '^2$' })
      assert.deepEqual(names, ['file.txt'])
    })
  }
})

test('a path longer than 260 characters is read', async t => {
  const path = create('one\n', join('a'.repeat(140), 'b'.repeat(140), 'file.txt'))
  const page = await open(t).session.read(CALL, new ReadRequest(json({ file_path: path }), CALL), { path, diskPath: path })
  assert.deepEqual(rowsOf(page.text).map(row => row.text), ['one'])
})
