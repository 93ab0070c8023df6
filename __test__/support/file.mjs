import assert from 'node:assert/strict'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { rowsOf } from '../../scripts/rig/rows.mjs'

export const numbered = count => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join('')

/** A result's anchors by line number. */
export const anchorsOf = result => Object.fromEntries(rowsOf(result.text).map(row => [row.line, row.anchor]))

export const textsOf = result => rowsOf(result.text).map(row => row.text)

export function assertOk(result) {
  assert.equal(result.isError, false, result.text)
  return result
}

/** The model sees only the text, so a code of ours must lead it too. */
export function assertRefused(result, code) {
  assert.equal(result.isError, true, `not refused: ${result.text}`)
  if (code) assert.equal(result.code, code, `${result.code}, not ${code}: ${result.text}`)
  if (code?.startsWith('HASHLINE_')) assert.ok(result.text.startsWith(`Error: [${code}]`), result.text)
  return result
}

let serial = 0

/** A file on disk, in a folder of its own, as one agent's tools reach it. */
export class TestFile {
  constructor(agent, cwd, path, prefix = '') {
    Object.assign(this, { agent, cwd, path, prefix, disk: join(cwd, path) })
  }

  static create(agent, cwd, content, name = 'file.txt') {
    const file = new TestFile(agent, cwd, `case-${++serial}/${name}`)
    mkdirSync(dirname(file.disk))
    file.put(content)
    return file
  }

  /** Creates the file and reads it. `at` holds the anchors by line number. */
  static async open(...args) {
    const file = TestFile.create(...args)
    return { file, at: await file.anchors() }
  }

  /** The same file for another agent, or through the tools whose names start with `prefix`. */
  through(agent, prefix) {
    return new TestFile(agent, this.cwd, this.path, prefix)
  }

  /** Writes from outside the host. */
  put(content) {
    writeFileSync(this.disk, content)
  }

  get text() {
    return readFileSync(this.disk, 'utf8')
  }

  get bytes() {
    return readFileSync(this.disk)
  }

  /** An item of a batch that names this file. */
  item(fields) {
    return { file_path: this.path, ...fields }
  }

  write(content) {
    return this.agent.call('write', { file_path: this.path, content })
  }

  undo(args) {
    return this.agent.call('undo_edit', { file_path: this.path, ...args })
  }

  readCall(window) {
    return [`${this.prefix}read`, { file_path: this.path, ...window }]
  }

  editCall(args) {
    return [`${this.prefix}edit`, { file_path: this.path, ...args }]
  }

  read(window) {
    return this.agent.call(...this.readCall(window))
  }

  edit(args) {
    return this.agent.call(...this.editCall(args))
  }

  async anchors(window) {
    return anchorsOf(assertOk(await this.read(window)))
  }

  /** The edit succeeds and leaves exactly `expected`, which is text or bytes. */
  async assertEdit(args, expected) {
    const result = assertOk(await this.edit(args))
    assert.deepEqual(typeof expected === 'string' ? this.text : this.bytes, expected)
    return result
  }

  /** The edit is refused and leaves the file as it was. */
  async assertRefusal(args, code) {
    const before = this.bytes
    const result = await this.edit(args)
    assert.deepEqual(this.bytes, before)
    return assertRefused(result, code)
  }
}
