// `ctx.fs` can neither write bytes nor remove a file, so a child process does both, inside the host's sandbox.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'

/** @import { Socket } from 'node:net' */

/** What the sandbox has to wrap. */
export const WRITER_ARGV = [process.execPath, fileURLToPath(new URL('./confined-child.js', import.meta.url))]
const CHUNK_BYTES = 1 << 20
const IDLE_MS = 120_000

/**
 * @typedef {object} Order
 * @property {string} path
 * @property {string} [version] What the file must be; none if it must not exist.
 * @property {number} [size] Of the new content; none to remove the file.
 *
 * @typedef {(start: number, length: number) => Uint8Array} Bytes
 * @typedef {{ version?: string, code?: string, message?: string }} Answer
 */

class Child {
  #process
  #answers
  #complaint

  /** @param {string[]} argv */
  constructor(argv) {
    this.argv = argv
    // The child needs none of the host's keys or Node options.
    const env = { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, ELECTRON_RUN_AS_NODE: '1' }
    this.#process = spawn(argv[0], argv.slice(1), { env, windowsHide: true })
    // A child that refuses stops reading, and its answer says why.
    this.#process.stdin.on('error', () => {})
    this.#answers = createInterface(this.#process.stdout)[Symbol.asyncIterator]()
    this.#complaint = Promise.all([text(this.#process.stderr), once(this.#process, 'close')]).then(([errors]) => errors.trim(), String)
    this.#holdHost('unref')
  }

  /** @param {string[]} argv */
  runs(argv) {
    return this.#process.exitCode === null && this.#process.signalCode === null && argv.join('\0') === this.argv.join('\0')
  }

  /**
   * Throws if the child dies, since the file's state is then unknown.
   * @param {Order} order
   * @param {Bytes} bytes
   * @returns {Promise<Answer>}
   */
  async perform(order, bytes) {
    this.#holdHost('ref')
    const json = Buffer.from(JSON.stringify(order))
    const length = Buffer.alloc(4)
    length.writeUInt32LE(json.length)
    const send = (/** @type {Uint8Array} */ chunk) => new Promise(resolve => this.#process.stdin.write(chunk, error => resolve(!error)))
    let isReading = await send(Buffer.concat([length, json]))
    for (let start = 0; isReading && start < (order.size ?? 0); start += CHUNK_BYTES) isReading = await send(bytes(start, CHUNK_BYTES))
    const { value } = await this.#answers.next()
    if (!value) throw failure(order, { code: 'FS_IO_ERROR', message: (await this.#complaint) || 'the writing process died' })
    this.#holdHost('unref')
    return JSON.parse(value)
  }

  dismiss() {
    this.#process.stdin.destroy()
  }

  /** @param {'ref' | 'unref'} method An idle child must not keep a finished host alive. */
  #holdHost(method) {
    const { stdin, stdout, stderr } = this.#process
    this.#process[method]()
    for (const pipe of /** @type {Socket[]} */ ([stdin, stdout, stderr])) pipe[method]()
  }
}

/** @type {(order: Order, answer: Answer) => Error} */
const failure = ({ path }, { code, message }) => Object.assign(new Error(`cannot write "${path}": ${message}`), { code })

/** Starting Node takes ten times as long as a write, so one child is kept for the next write under the same policy. */
export class ConfinedWriter {
  /** @type {Child | undefined} */
  #spare
  /** @type {NodeJS.Timeout | undefined} */
  #idle

  /** @param {string[]} argv {@link WRITER_ARGV}, confined. */
  prepare(argv) {
    this.#keep(this.#take(argv) ?? new Child(argv))
  }

  /**
   * @param {Order} order
   * @param {Bytes} bytes
   * @param {string[]} argv {@link WRITER_ARGV}, confined.
   */
  async write(order, bytes, argv) {
    // A spare's sandbox knows the folders as they were. Only a version proves that it means the same file.
    const spare = order.version === undefined ? undefined : this.#take(argv)
    let child = spare ?? new Child(argv)
    let answer = await child.perform(order, bytes)
    if (answer.code && spare) answer = await (child = new Child(argv)).perform(order, bytes)
    if (answer.code) throw failure(order, answer)
    this.#keep(child)
    return answer
  }

  dismiss() {
    clearTimeout(this.#idle)
    this.#spare?.dismiss()
    this.#spare = undefined
  }

  /** @param {string[]} argv */
  #take(argv) {
    const spare = this.#spare
    if (!spare?.runs(argv)) return undefined
    this.#spare = undefined
    return spare
  }

  /** @param {Child} child */
  #keep(child) {
    this.dismiss()
    this.#spare = child
    this.#idle = setTimeout(() => this.dismiss(), IDLE_MS).unref()
  }
}
