// The targets in package.json, and the package under npm/ that carries each one's addon.
import { join } from 'node:path'
import { manifest } from '../../npm/cli/manifest.js'
import { CACHE, ROOT } from './paths.mjs'

/** Where `build-target.mjs` leaves addons. Those in npm/plugin go into the bundle, so only this machine's is there. */
export const ADDONS = join(CACHE, 'addons')

/** @type {Record<string, string>} */
const NODE_NAMES = { x86_64: 'x64', aarch64: 'arm64', windows: 'win32' }

/** @param {string} target Such as `x86_64-pc-windows-msvc`. */
export function platformOf(target) {
  const [cpu, , system, abi] = target.split('-').map(part => NODE_NAMES[part] ?? part)
  const name = [system, cpu, abi].filter(Boolean).join('-')
  return { target, system, abi, folder: join(ROOT, 'npm', name), addon: `${manifest.napi.binaryName}.${name}.node` }
}

/** @type {ReturnType<typeof platformOf>[]} */
export const PLATFORMS = manifest.napi.targets.map(platformOf)
