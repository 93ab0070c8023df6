import { spawnSync } from 'node:child_process'

/**
 * Runs a program that a package manager put on PATH. On Windows that is a batch file, which only a shell can start.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} options
 */
export function spawnShim(program, args, options) {
  if (process.platform !== 'win32') return spawnSync(program, args, options)
  // cmd.exe acts on these even between quotes.
  const unsafe = args.find(arg => /["%\r\n]/.test(arg))
  if (unsafe) throw new Error(`cannot pass ${JSON.stringify(unsafe)} to ${program} through cmd.exe`)
  const quoted = args.map(arg => `"${arg.replace(/\\+$/, '$&$&')}"`)
  return spawnSync([program, ...quoted].join(' '), { ...options, shell: true })
}
