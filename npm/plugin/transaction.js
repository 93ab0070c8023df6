// A change of several files that lands whole or not at all: lock, load, plan, write in order, and restore on failure.
import { setTimeout } from 'node:timers/promises'

/** @import { Policy, Runtime, Target, Turn } from './types.js' */
/** @import { LoadedFile } from './files.js' */
/** @import { Plan, Reply } from './binding.cjs' */

/** How often a call is planned again because another program wrote in between. */
const ATTEMPTS = 5
const LONGEST_LOCK_POLL_MS = 8
const LOCK_PATIENCE_MS = 120_000

/**
 * @typedef {object} Change
 * @property {() => Promise<Array<{ target: Target, path: string }>>} targets
 * @property {(files: LoadedFile[]) => Promise<Plan | Reply | null>} prepare `null` starts over.
 */

/**
 * Waits until no other agent, in any host on this DSH home, is writing these files.
 * @param {Runtime} runtime
 * @param {Target[]} targets
 * @param {AbortSignal} signal
 */
export async function lock({ engine, host }, targets, signal) {
  const keys = targets.map(target => target.targetKey)
  const deadline = performance.now() + LOCK_PATIENCE_MS
  for (let wait = 1; performance.now() < deadline; wait = Math.min(wait + 1, LONGEST_LOCK_POLL_MS)) {
    const held = engine.tryLock(keys)
    if (held) return held
    await setTimeout(wait, undefined, { signal })
  }
  throw host.error('FS_IO_ERROR', `cannot write "${targets[0].displayPath}": another agent has been writing for two minutes`)
}

/**
 * @param {Runtime} runtime
 * @param {Turn} turn
 * @param {Policy | undefined} policy
 * @param {Change} change
 * @returns {Promise<Reply>}
 */
export async function transact(runtime, turn, policy, change) {
  const { files, addon, host } = runtime
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const named = await change.targets()
    const held = await lock(runtime, named.map(({ target }) => target), turn.exec.signal)
    try {
      const loaded = await Promise.all(named.map(({ target, path }) => files.load(target, path, turn.exec, policy)))
      const prepared = await change.prepare(loaded)
      const reply = prepared instanceof addon.Plan ? await perform(runtime, turn, policy, prepared, loaded) : prepared
      if (reply) return reply
    } catch (error) {
      throw files.sandbox.explain(error, policy)
    } finally {
      held.release()
    }
  }
  throw host.error('FS_STALE_VERSION', 'another program keeps changing the file, and nothing was written; retry when it has finished')
}

/**
 * @param {Runtime} runtime
 * @param {Turn} turn
 * @param {Policy | undefined} policy
 * @param {Plan} plan
 * @param {LoadedFile[]} loaded
 * @returns {Promise<Reply | null>} `null` if a file had changed, and all are as they were.
 */
async function perform({ files, host }, { exec, call, session }, policy, plan, loaded) {
  const { writes } = plan
  const targets = writes.map(write => loaded[write.input])
  /** @type {LoadedFile[]} */
  const written = []
  try {
    for (const file of targets) await files.announce(file, exec)
    // From the first write on, the call runs to its end.
    if (exec.signal.aborted) throw host.error('FS_ABORTED', 'edit aborted')
    for (const [index, file] of targets.entries()) {
      if (index > 0) await session.starting(plan, index)
      written.push({ ...file, version: await files.put(file, { plan, index, side: 'after', size: writes[index].after }, policy) })
    }
  } catch (/** @type {any} */ error) {
    /** @type {Array<'untouched' | 'restored' | 'changed'>} */
    const states = writes.map((_, index) => (index < written.length ? 'changed' : 'untouched'))
    // Sources get their text back before destinations lose it, so the first failure ends the restoring.
    for (const [index, file] of [...written.entries()].toReversed()) {
      try {
        await files.put(file, { plan, index, side: 'before', size: writes[index].before }, policy)
        states[index] = 'restored'
      } catch {
        if (writes[index].before !== undefined) break
      }
    }
    const report = await session.abandon(call, plan, states)
    const hadChanged = ['FS_STALE_VERSION', 'FS_NOT_OBSERVED'].includes(error?.code)
    if (hadChanged && !states.includes('changed')) return null
    const code = /^(FS|SANDBOX)_/.test(error?.code) ? error.code : 'FS_IO_ERROR'
    throw report ? host.error(code, `${error?.message ?? error}\n${report}`) : error
  }
  const reply = await session.commit(call, plan)
  for (const file of written) files.observe(file, exec)
  return reply
}
