import { spawnShim } from './shim.js'

const STDERR = 2

/**
 * Runs the `dsh` on PATH and returns what it printed. With `live` the user sees that instead, on standard error.
 * @param {string[]} args
 * @param {{ live?: boolean }} [options]
 */
export function dsh(args, { live } = {}) {
  const { status, signal, stdout, stderr, error } = spawnShim('dsh', args, { stdio: live ? ['inherit', STDERR, STDERR] : 'pipe' })
  if (error) throw new Error(`cannot run dsh (${error.message}); install DeepSeek Harness and put dsh on PATH`)
  if (status !== 0) throw new Error(`dsh ${args.join(' ')} ended with ${signal ?? `exit code ${status}`}\n${stderr ?? ''}`.trim())
  return String(stdout ?? '').trim()
}
