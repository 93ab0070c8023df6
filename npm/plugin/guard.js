// The shell guard: denies calls of other tools that would change the workspace behind the edit tool's back.
import { homedir, tmpdir } from 'node:os'

/** @import { Exec, Runtime } from './types.js' */

/**
 * @param {Runtime} runtime
 * @param {import('./surface.js').Surface} surface
 */
export function guardShell({ ctx, addon, settings }, surface) {
  const guardedTools = new Set(addon.guardedTools())

  // First in line, so that the user is not asked to approve a call that the guard would deny.
  ctx.on('tools/pre-execute', async (/** @type {Exec} */ exec, next) => {
    const { shellGuard, zhPrompt } = settings.get()
    const toolset = surface.toolsetOf(exec.agent)
    if (shellGuard === 'off' || !toolset?.edit || !guardedTools.has(exec.name)) return next()
    const cwd = exec.agent?.session.header.cwd ?? process.cwd()
    const reason = await addon.guardCall({
      tool: exec.name,
      arguments: Object.fromEntries(Object.entries(exec.arguments ?? {}).filter(([, value]) => typeof value === 'string')),
      strict: shellGuard === 'strict',
      workspace: [ctx.fs.processPath(await ctx.fs.resolve(cwd, { signal: exec.signal })), cwd],
      homeDirectory: homedir(),
      tempDirectory: tmpdir(),
      editTool: toolset.edit,
      hasWriteTool: toolset.hostWrite,
      chinese: zhPrompt,
    })
    return reason === null ? next() : { kind: 'deny', reason }
  }, { prepend: true })
}
