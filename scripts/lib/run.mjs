// Runs the programs that a script needs, and ends the script when one fails.
import { spawnSync } from 'node:child_process'
import { spawnShim } from '../../npm/cli/shim.js'
import { ROOT } from './paths.mjs'

/** @typedef {import('node:child_process').SpawnSyncOptions} Options */

/**
 * @param {typeof spawnShim} spawn
 * @returns {(program: string, args: string[], options?: Options) => string} Gives what a piped standard output held.
 */
const checked = spawn => (program, args, options) => {
  const { status, error, stdout } = spawn(program, args, { cwd: ROOT, stdio: 'inherit', ...options })
  if (status === 0) return String(stdout ?? '')
  console.error(`${[program, ...args].join(' ')} failed${error ? `: ${error.message}` : ''}`)
  process.exit(status ?? 1)
}

/** @type {Options} */
export const CAPTURED = { stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: Infinity }

export const run = checked(spawnSync)

/**
 * @param {string[]} args
 * @param {Options} [options]
 */
export const npm = (args, options) => checked(spawnShim)('npm', args, options)
