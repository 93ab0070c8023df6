// Builds the addon of one target as a release ships it.
import { copyFileSync, mkdirSync, statSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { CACHE } from './paths.mjs'
import { ADDONS, platformOf } from './platforms.mjs'
import { run } from './run.mjs'

const OLDEST_GLIBC = '2.17'
const LARGEST_ADDON_BYTES = 20e6
const ZIG_PACKAGES = ['ziglang==0.17.1', 'cargo-zigbuild==0.24.1']
/** @type {Record<string, string>} */
const LIBRARIES = { linux: 'libdsh_hashline.so', darwin: 'libdsh_hashline.dylib', win32: 'dsh_hashline.dll' }

/**
 * @param {string} target
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {string} The addon's path.
 */
export function buildTarget(target, env = process.env) {
  const { system, abi, addon } = platformOf(target)
  // Not target/, where another compiler or other flags would undo the everyday build.
  const targetFolder = join(CACHE, 'target')
  const args = ['--release', '--locked', '--target-dir', targetFolder, '--target']
  if (system === 'linux') {
    const PATH = [installZig(), env.PATH].join(delimiter)
    run('cargo', ['zigbuild', ...args, abi === 'gnu' ? `${target}.${OLDEST_GLIBC}` : target], { env: { ...env, PATH } })
  } else {
    run('cargo', ['build', ...args, target], { env })
  }

  const library = join(targetFolder, target, 'release', LIBRARIES[system])
  const { size } = statSync(library)
  if (size > LARGEST_ADDON_BYTES) throw new Error(`${addon} has ${size} bytes, and the limit is ${LARGEST_ADDON_BYTES}`)
  mkdirSync(ADDONS, { recursive: true })
  copyFileSync(library, join(ADDONS, addon))
  console.log(`${addon}: ${(size / 1e6).toFixed(1)} MB`)
  return join(ADDONS, addon)
}

/** Zig links against musl, or against an older glibc than the machine has. */
function installZig() {
  const folder = join(CACHE, 'zig')
  run('python3', ['-m', 'venv', folder])
  run(join(folder, 'bin/pip'), ['install', '--quiet', '--disable-pip-version-check', ...ZIG_PACKAGES])
  return join(folder, 'bin')
}
