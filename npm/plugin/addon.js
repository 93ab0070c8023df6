// Loads the native addon.
import { createRequire } from 'node:module'

/**
 * @param {string} _dataDirectory
 * @returns {Promise<typeof import('./binding.cjs')>}
 */
export async function loadAddon(_dataDirectory) {
  try {
    return createRequire(import.meta.url)('./binding.cjs')
  } catch (cause) {
    throw new Error(`no native addon loads on ${process.platform}-${process.arch}; install the plugin again`, { cause })
  }
}
