// Runs inside the sandbox, and replaces files atomically or removes them. Each order on standard input is a 32-bit
// length, that much JSON, and the content. Each answer is a line of JSON with the new version, or the error that ends it.
import { randomUUID } from 'node:crypto'
import { closeSync, fchmodSync, fsyncSync, linkSync, mkdirSync, openSync, readSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { versionOf } from './version.js'

/** @import { Answer, Order } from './confined.js' */

const CHUNK_BYTES = 1 << 20
/** @type {Record<string, string>} */
const CODES = { FS_STALE_VERSION: 'FS_STALE_VERSION', EEXIST: 'FS_STALE_VERSION', EACCES: 'FS_PERMISSION_DENIED', EPERM: 'FS_PERMISSION_DENIED' }

/** @param {number} size */
function receive(size) {
  const bytes = Buffer.allocUnsafe(size)
  for (let filled = 0; filled < size;) {
    const count = readSync(0, bytes, filled, size - filled, null)
    if (count === 0) throw new Error('the host has gone')
    filled += count
  }
  return bytes
}

/** @param {string} path */
const stats = path => statSync(path, { bigint: true, throwIfNoEntry: false })

/** @param {Order} order */
function checkVersion({ path, version }) {
  const now = stats(path)
  if ((now && versionOf(now)) !== version) throw Object.assign(new Error('file changed since it was read'), { code: 'FS_STALE_VERSION' })
  return now
}

/** @param {Order} order */
function replace(order) {
  const { path, size = 0 } = order
  const mode = checkVersion(order)?.mode ?? 0o600n
  mkdirSync(dirname(path), { recursive: true })
  const staged = join(dirname(path), `.hashline-${randomUUID()}.tmp`)
  const file = openSync(staged, 'wx', 0o600)
  try {
    try {
      for (let left = size; left > 0; left -= CHUNK_BYTES) writeFileSync(file, receive(Math.min(left, CHUNK_BYTES)))
      fchmodSync(file, Number(mode & 0o777n))
      fsyncSync(file)
    } finally {
      closeSync(file)
    }
    if (checkVersion(order)) renameSync(staged, path)
    else linkSync(staged, path)
  } finally {
    rmSync(staged, { force: true })
  }
}

/** @param {Answer} answer */
const send = answer => writeFileSync(1, `${JSON.stringify(answer)}\n`)

try {
  for (;;) {
    /** @type {Order} */
    const order = JSON.parse(receive(receive(4).readUInt32LE()).toString())
    if (order.size !== undefined) replace(order)
    else if (checkVersion(order)) rmSync(order.path)
    const now = stats(order.path)
    send({ version: now && versionOf(now) })
  }
} catch (/** @type {any} */ error) {
  send({ code: CODES[error.code] ?? 'FS_IO_ERROR', message: error.message })
}
