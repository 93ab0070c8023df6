// `history`: the calls that undo could revert.
import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { DATA_DIRECTORY } from '../core/home.js'
import { loadAddon } from '../plugin/addon.js'
import { UsageError } from './usage-error.js'

/** @type {import('./main.js').Command} */
export async function history(profile, file, { limit = '20' }) {
  if (!/^[1-9]\d{0,8}$/.test(limit)) throw new UsageError(`--limit must be a count from 1 to 999999999, not "${limit}"`)
  const { historyDays } = await profile.settings()
  const { Engine } = await loadAddon(DATA_DIRECTORY)
  const engine = new Engine(DATA_DIRECTORY)
  engine.setHistoryDays(historyDays)
  const entries = await engine.history(file === undefined ? null : keyOf(resolve(file)), Number(limit)).finally(() => engine.close())

  const calls = entries.map(entry => ({ ...entry, made: new Date(entry.made * 1000).toISOString().replace('.000', '') }))
  const lines = calls.flatMap(({ made, tool, session, complete, files }) => [
    `${made}  ${tool}  ${session}${complete ? '' : '  (left half done)'}`,
    ...files.map(path => `  ${path}`),
  ])
  return { data: { calls }, lines: lines.length > 0 ? lines : ['Nothing to undo.'] }
}

/**
 * The store knows a file by its real path, and the file may be gone.
 * @param {string} path
 * @returns {string}
 */
function keyOf(path) {
  if (existsSync(path)) return realpathSync.native(path)
  return dirname(path) === path ? path : join(keyOf(dirname(path)), basename(path))
}
