// `ctx.fs` can neither write bytes nor remove a file, so a child process does both, inside the host's sandbox.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { fileURLToPath } from 'node:url'

const CHILD = fileURLToPath(new URL('./confined-child.js', import.meta.url))
const CHUNK_BYTES = 1 << 20

/**
 * @typedef {object} Order
 * @property {string} path
 * @property {string} [version] What the file must be; none if it must not exist.
 * @property {number} [size] Of the new content; none to remove the file.
 */

/**
 * @param {Order} order
 * @param {(start: number, length: number) => Uint8Array} bytes
 * @param {(argv: string[]) => string[]} confine
 * @returns {Promise<{ version?: string }>}
 */
export async function writeConfined(order, bytes, confine) {
  const [program, ...args] = confine([process.execPath, CHILD, JSON.stringify(order)])
  // The child needs none of the host's keys or Node options.
  const env = { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, ELECTRON_RUN_AS_NODE: '1' }
  const child = spawn(program, args, { env, windowsHide: true })
  function* chunks() {
    for (let start = 0; start < (order.size ?? 0); start += CHUNK_BYTES) yield bytes(start, CHUNK_BYTES)
  }
  // A child that refuses stops reading, and its answer says why.
  const sent = pipeline(chunks, child.stdin).catch(() => {})
  const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close'), sent])
  const answer = output ? JSON.parse(output) : { code: 'FS_IO_ERROR', message: errors.trim() || 'the writing process died' }
  if (answer.code) throw Object.assign(new Error(`cannot write "${order.path}": ${answer.message}`), { code: answer.code })
  return answer
}
