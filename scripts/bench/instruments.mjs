// A host plugin with two tools that only the benchmark calls.
import { readFileSync } from 'node:fs'

export const name = 'bench-instruments'
export const inject = ['fs', 'tools']

/** @param {import('../../npm/plugin/types.js').Context & { plugin(plugin: object): PromiseLike<unknown> }} ctx */
export function apply(ctx) {
  /** @type {(name: string, execute: (args: any, exec: import('../../npm/plugin/types.js').Exec) => Promise<unknown>) => void} */
  const register = (tool, execute) => void ctx.tools.register({
    name: tool,
    description: tool,
    parameters: { type: 'object', properties: {} },
    output: { schema: { type: 'string' }, render: () => [{ type: 'text', text: 'done' }] },
    execute: async (/** @type {unknown} */ args, /** @type {any} */ exec) => (await execute(args, exec), ''),
  })

  /** @type {Map<string, string>} */
  const texts = new Map()
  // The least that any edit tool has to do. Its first call for a file also reads it.
  register('floor', async ({ path }, { agent, signal }) => {
    const target = await ctx.fs.resolve(path, { cwd: agent?.session.header.cwd, signal })
    const text = texts.get(path) ?? readFileSync(ctx.fs.processPath(target), 'utf8')
    texts.set(path, text)
    const version = (await ctx.fs.stat(target))?.version ?? ''
    const policy = ctx.get('sandboxPolicy').resolve({ session: agent?.session })
    await ctx.fs.writeText(target, text, { kind: 'replaceIfVersion', version }, signal, policy)
  })

  // A whole boot varies by more than the plugin adds, so the plugin's part is timed alone.
  register('boot', async ({ entry }) => {
    await ctx.plugin(await import(entry))
    if (!ctx.tools.get('hashline_edit')) throw new Error('the plugin did not start')
  })
}
