import { createHash } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/**
 * Calls `install` unless `folder/node_modules` was completed from the same `inputs`.
 * @param {string} folder
 * @param {(string | Buffer)[]} inputs
 * @param {() => void} install
 */
export function installOnce(folder, inputs, install) {
  const stamp = join(folder, 'node_modules', '.installed-from')
  const digest = createHash('sha256').update([process.platform, process.arch, ...inputs].join('\0')).digest('hex')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return
  install()
  writeFileSync(stamp, digest)
}
