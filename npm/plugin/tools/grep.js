import { scanTree } from './grep-remote.js'
import { jsonOf } from './turn.js'

/** @import { Exec, Runtime } from '../types.js' */

/** The host's own limit for a search. */
const TIMEOUT_MS = 30_000

/**
 * Saves the whole list where the host keeps long results.
 * @param {Runtime} runtime
 * @param {Exec} exec
 * @param {string | null} content
 * @returns {Promise<string | undefined>} The place, and how to get at it.
 */
async function store({ ctx }, { agent, name: toolName, callId }, content) {
  if (!agent || content === null) return undefined
  const save = { owner: { sessionId: agent.session.header.id }, source: { toolName, callId, label: 'result' }, suggestedName: 'grep-results.txt', content }
  const saved = await ctx.get('spillStore')?.saveText(save).catch(() => undefined)
  return saved && `${saved.locator}. ${saved.retrievalHint}`
}

/** @type {import('../types.js').Tool} */
export const grep = {
  value: {
    matches: {
      type: 'array',
      items: {
        type: 'object',
        properties: { path: { type: 'string' }, lineNumber: { type: 'integer' }, line: { type: 'string' }, anchor: { type: 'string' } },
      },
    },
  },
  timeoutMs: TIMEOUT_MS,
  isConcurrencySafe: () => true,

  async run(runtime, { exec, call, session }) {
    const { addon, engine, files, host } = runtime
    const search = new addon.Search(engine, jsonOf(exec), call)
    const [root, workspace] = await Promise.all([files.resolve(search.path ?? '.', exec), files.resolve('.', exec)])
    const { info, isLocal } = await files.inspect(root, exec.signal)
    if (!info) throw host.error('FS_NOT_FOUND', `cannot search "${root.displayPath}": not found`)

    const cancel = () => search.cancel()
    exec.signal.addEventListener('abort', cancel)
    const searching = isLocal ? search.walk(root.displayPath, workspace.displayPath) : scanTree(runtime, search, { root, type: info.type, workspace }, exec)
    await searching.finally(() => exec.signal.removeEventListener('abort', cancel))
    if (exec.signal.aborted) throw host.error('SEARCH_ABORTED', 'the search was cancelled or timed out')

    /** @param {string} path */
    async function load(path) {
      const target = await files.resolve(path, exec)
      return isLocal ? { path, key: target.targetKey, diskPath: target.targetKey } : (await files.load(target, path, exec)).input
    }
    const [inputs, storedAt] = await Promise.all([
      // A file that has gone since it matched is reported as such.
      Promise.all(search.leadingFiles().map(path => load(path).catch(() => ({ path })))),
      exec.parent ? undefined : search.overflow().then(listing => store(runtime, exec, listing)),
    ])
    const { text, card } = await search.show(session, call, inputs, storedAt)
    return { text, card, forProgram: () => ({ matches: withAnchors(search.matches(), card.files) }) }
  },

  presentCall: args => ({ card: 'generic', kind: 'search', title: `Grep ${args?.pattern}`, rawInput: String(args?.pattern) }),

  presentResult: (_args, { isError, meta }) => (isError || meta?.shape !== 'matches' ? undefined : { card: 'search', ...meta }),
}

/**
 * A program gets every match, as from the host's `grep`. Those that were shown as rows have their anchors.
 * @param {import('../binding.cjs').Match[]} matches
 * @param {Array<{ path: string, matches: Array<{ lineNumber: number, line: string, anchor: string }> }>} files
 */
function withAnchors(matches, files) {
  const shown = new Map(files.flatMap(({ path, matches: rows }) => rows.map(row => [`${row.lineNumber}:${path}`, row])))
  return matches.map(match => {
    const row = shown.get(`${match.lineNumber}:${match.path}`)
    // The file may have changed between the match and the row.
    return row && match.line.includes(row.line) ? { ...match, anchor: row.anchor } : match
  })
}
