// `write` stays the host's. These listeners save its history, refuse pasted rows and add anchors to its result.
import { log } from '../log.js'
import { lock } from '../transaction.js'
import { beginTurn } from './turn.js'

/** @import { Exec, Runtime, Target, ToolResult } from '../types.js' */

/**
 * @typedef {object} Watched
 * @property {boolean} landed
 * @property {() => Promise<string>} settle Ends the write, once however often it is called, and gives the rows.
 */

/**
 * @param {Runtime} runtime
 * @param {import('../surface.js').Surface} surface
 */
export function watchWrites(runtime, surface) {
  const { ctx, files, host, agents } = runtime
  /** @type {WeakMap<Exec, Watched>} */
  const writes = new WeakMap()

  /**
   * @param {Target} target
   * @param {Exec} exec
   * @param {import('../binding.cjs').Toolset} toolset
   */
  async function watch(target, exec, toolset) {
    const { content, file_path: path, sandbox_permissions: approvedMode } = exec.arguments
    const standing = files.sandbox.standing(exec)
    const policy = standing && { ...standing, mode: approvedMode ?? standing.mode }
    const { call, session } = await beginTurn(runtime, exec, toolset)
    const held = await lock(runtime, [target], exec.signal)
    try {
      const { input } = await files.load(target, path, exec, policy)
      // Whether a file with no write bit may be replaced is the host's decision here.
      const plan = await session.prepareWrite(call, { ...input, access: input.access === 'denied' ? 'denied' : 'full' }, content)
      const end = async () => (watched.landed ? (await session.commit(call, plan)).text : session.abandon(call, plan, ['untouched']))
      /** @type {Promise<string> | undefined} */
      let ended
      /** @type {Watched} */
      const watched = {
        landed: false,
        settle: () => (ended ??= end().catch(error => (log('lost track of a write', error), '')).finally(() => held.release())),
      }
      writes.set(exec, watched)
    } catch (error) {
      held.release()
      throw host.adopt(files.sandbox.explain(error, policy))
    }
  }

  // This comes after any approval and just before the write. The host's own listener does not pass the event on.
  ctx.on('fs/write-intent', async (/** @type {Target} */ target, /** @type {Exec | undefined} */ exec, next) => {
    const intent = await next()
    const toolset = exec?.name === 'write' && surface.toolsetOf(exec.agent)
    if (toolset && toolset.edit && typeof exec.arguments?.content === 'string' && !writes.has(exec)) await watch(target, exec, toolset)
    return intent
  }, { prepend: true })

  ctx.on('fs/observed', (_target, _observation, /** @type {Exec} */ exec) => {
    const watched = writes.get(exec)
    if (watched) watched.landed = true
  })

  ctx.on('tools/post-execute', async (/** @type {Exec} */ exec, /** @type {ToolResult} */ result, next) => {
    const text = await writes.get(exec)?.settle()
    const decision = await next()
    if (text) agents.expectDelivery(exec, text)
    if (!text || result.isError || decision.kind !== 'accept' || 'value' in decision) return decision
    return { ...decision, content: [...(decision.content ?? result.content), { type: 'text', text: `\n${text}` }] }
  })

  // A cancelled call skips the listener above.
  ctx.on('tools/result', (/** @type {Exec} */ exec) => void writes.get(exec)?.settle())
}
