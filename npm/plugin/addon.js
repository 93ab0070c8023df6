// Loads the native addon: a prebuilt one where there is one, or else one built from the shipped source.
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** @typedef {typeof import('./binding.cjs')} Addon */

const require = createRequire(import.meta.url)
const PACKAGE = fileURLToPath(new URL('../..', import.meta.url))
/** How the generated loader, which keeps no error codes, reports a place with no binary in it. */
const ABSENT = /^(Cannot find module|Unsupported)/

/**
 * @param {string} dataDirectory Where a build from source is kept.
 * @returns {Promise<Addon>}
 */
export async function loadAddon(dataDirectory) {
  return loadPrebuilt(PACKAGE) ?? require(await (await import('./source-build.js')).buildOnce(PACKAGE, dataDirectory))
}

/**
 * `undefined` if this platform has no binary. One that is there and does not load is an error.
 * @param {string} folder A copy of this package.
 * @returns {Addon | undefined}
 */
export function loadPrebuilt(folder) {
  try {
    return require(join(folder, 'npm/plugin/binding.cjs'))
  } catch (/** @type {any} */ error) {
    let fault = error.cause ?? error
    while (fault && ABSENT.test(fault.message)) fault = fault.cause
    if (fault) throw new Error(`the native addon does not load (${fault.message}); install the plugin again`, { cause: error })
    return undefined
  }
}
