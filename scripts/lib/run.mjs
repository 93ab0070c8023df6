// Runs the programs that a script needs, and ends the script when one fails.
import { spawnSync } from 'node:child_process'
import { ROOT } from './paths.mjs'

/** @typedef {import('node:child_process').SpawnSyncOptions} Options */

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 */
export function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options })
  if (status === 0) return
  console.error(`${[program, ...args].join(' ')} failed${error ? `: ${error.message}` : ''}`)
  process.exit(status ?? 1)
}

/**
 * @param {string[]} args
 * @param {Options} [options]
 */
export function npm(args, options) {
  // On Windows npm is a batch file, which only a shell can start.
  if (process.platform === 'win32') run(`npm ${args.map(arg => `"${arg}"`).join(' ')}`, [], { shell: true, ...options })
  else run('npm', args, options)
}
