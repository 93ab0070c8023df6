import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { constants, tmpdir } from 'node:os'
import { join } from 'node:path'

const root = realpathSync(mkdtempSync(join(tmpdir(), 'dsh-hashline-')))
process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }))
// A signal's default action would skip the `exit` listeners.
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]))
}

/**
 * A new folder that is removed when this process ends.
 * @param {string} name
 */
export const scratch = name => mkdtempSync(join(root, `${name}-`))
