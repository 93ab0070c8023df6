// Builds the addon from the shipped source, for an install that came with no binary. pnpm runs no build script.
import { spawn } from 'node:child_process'
import { createHash, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { log } from './log.js'

const PLATFORM = `${process.platform}-${process.arch}`
const RIVAL_POLL_MS = 250

/**
 * Where the addon of this very source is kept, built or not.
 * @param {string} source A copy of this package.
 * @param {string} dataDirectory
 */
export function builtPath(source, dataDirectory) {
  const hash = createHash('sha256')
  for (const name of ['Cargo.toml', 'Cargo.lock', 'build.rs', ...inputsUnder(source, 'crates').toSorted()]) {
    hash.update(`\0${name}\0`).update(readFileSync(join(source, name)))
  }
  return join(dataDirectory, 'builds', `${PLATFORM}-${hash.digest('hex').slice(0, 16)}`, 'hashline.node')
}

/**
 * Every boot reads these, so it leaves out what no build uses.
 * @type {(source: string, folder: string) => string[]}
 */
const inputsUnder = (source, folder) =>
  readdirSync(join(source, folder), { withFileTypes: true })
    .filter(({ name }) => !['tests', 'benches', 'examples'].includes(name))
    .flatMap(entry => (entry.isDirectory() ? inputsUnder(source, `${folder}/${entry.name}`) : `${folder}/${entry.name}`))

/**
 * Hosts that start together share one target folder, so cargo's own lock makes them take turns, and a build that
 * was interrupted goes on from where it stopped. The addon appears by a rename, so it is whole or absent.
 * @param {string} source
 * @param {string} dataDirectory
 * @returns {Promise<string>} The addon's path.
 */
export async function buildOnce(source, dataDirectory) {
  const addon = builtPath(source, dataDirectory)
  if (existsSync(addon)) return addon

  const target = join(dirname(addon), 'target')
  const needless = new AbortController()
  const stop = () => needless.abort()
  const watch = setInterval(() => existsSync(addon) && stop(), RIVAL_POLL_MS)
  process.on('exit', stop)
  try {
    const staged = join(target, randomUUID())
    copyFileSync(await compile(source, target, needless.signal), staged)
    renameSync(staged, addon)
  } catch (error) {
    if (!existsSync(addon)) throw error
  } finally {
    clearInterval(watch)
    process.off('exit', stop)
  }
  // Another host may still have a file open in it, and then removes the rest itself.
  await rm(target, { recursive: true, force: true, maxRetries: 3 }).catch(() => {})
  log(`built ${addon}`)
  return addon
}

/**
 * @param {string} source
 * @param {string} target
 * @param {AbortSignal} signal
 * @returns {Promise<string>} The library that cargo made.
 */
async function compile(source, target, signal) {
  const args = ['build', '--release', '--locked', '--message-format=json-render-diagnostics', '--target-dir', target]
  const cargo = spawn('cargo', args, { cwd: source, signal, stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true })
  await once(cargo, 'spawn').catch(cause => {
    const remedy = 'install Rust (https://rustup.rs) and restart, or install a prebuilt release of the plugin'
    throw new Error(`there is no prebuilt addon for ${PLATFORM}, and no cargo to build one; ${remedy}`, { cause })
  })
  log(`there is no prebuilt addon for ${PLATFORM}, so cargo is building one; this happens once and takes a few minutes`)

  const [messages, diagnostics, [status]] = await Promise.all([text(cargo.stdout), text(cargo.stderr), once(cargo, 'close')])
  if (status !== 0) {
    const report = join(dirname(target), 'build.log')
    mkdirSync(dirname(report), { recursive: true })
    writeFileSync(report, diagnostics)
    throw new Error(`cargo could not build the addon; fix what ${report} reports, and restart`)
  }
  const artifacts = messages.trim().split('\n').map(line => JSON.parse(line)).filter(({ reason }) => reason === 'compiler-artifact')
  return artifacts.findLast(artifact => artifact.target.kind.includes('cdylib')).filenames[0]
}
