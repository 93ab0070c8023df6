// Feeds a search from a backend that is not local, where only `ctx.fs` can list and read.
import { posix } from 'node:path'

/** @import { Exec, Runtime, Target } from '../types.js' */
/** @import { IgnoreRules, Search } from '../binding.cjs' */

const READS_AT_ONCE = 16

/**
 * @param {Runtime} runtime
 * @param {Search} search
 * @param {{ root: Target, type: string, workspace: Target }} places
 * @param {Exec} exec
 */
export async function scanTree({ ctx: { fs }, addon, files }, search, { root, type, workspace }, exec) {
  const { signal } = exec
  // As on a local disk, what cannot be read is passed over.
  const bytesOf = (/** @type {Target} */ target) => fs.readBytes(target, signal, addon.MAX_FILE_SIZE).catch(() => undefined)
  const entered = new Set()

  /** @param {{ path: string, target: Target }} file */
  async function scan({ path, target }) {
    const bytes = await bytesOf(target)
    if (bytes) await search.scan(path, target.targetKey, bytes)
  }

  /**
   * @param {IgnoreRules} outer
   * @param {string} folder
   * @param {string[]} names The ignore files that it may have.
   */
  async function rulesIn(outer, folder, names) {
    let rules = outer
    for (const name of names) {
      const bytes = await bytesOf(await files.resolve(posix.join(folder, name), exec))
      if (bytes) rules = rules.with(folder, new TextDecoder().decode(bytes))
    }
    return rules
  }

  /**
   * @param {string} folder
   * @param {Target} target
   * @param {IgnoreRules} outer
   */
  async function enter(folder, target, outer) {
    if (signal.aborted || entered.has(target.targetKey)) return
    entered.add(target.targetKey)
    const listed = await fs.listDir(target, signal).catch(error => (target === root ? Promise.reject(error) : []))
    const rules = await rulesIn(outer, folder, addon.ignoreFiles().filter(name => listed.some(entry => entry.name === name)))
    const entries = listed
      .map(entry => ({ ...entry, path: posix.join(folder, entry.name) }))
      .filter(entry => rules.admits(entry.path, entry.type === 'directory'))
    const waiting = entries.filter(entry => entry.type === 'file').values()
    await Promise.all(Array.from({ length: READS_AT_ONCE }, async () => {
      for (const file of waiting) await scan(file)
    }))
    for (const entry of entries) if (entry.type === 'directory') await enter(entry.path, entry.target, rules)
  }

  const relative = posix.relative(workspace.displayPath, root.displayPath)
  const isInside = !relative.startsWith('..')
  const path = isInside ? relative : root.displayPath
  if (type === 'file') return scan({ path, target: root })
  let rules = search.rules
  const parents = isInside && relative ? relative.split('/').map((_, depth, parts) => parts.slice(0, depth).join('/')) : []
  for (const parent of parents) rules = await rulesIn(rules, parent, addon.ignoreFiles())
  await enter(path, root, rules)
}
