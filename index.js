// The plugin's entry. It imports nothing from the host, since a missing name in a static import would stop it.
import { loadAddon } from './npm/plugin/addon.js'
import { Agents } from './npm/plugin/agents.js'
import { Files } from './npm/plugin/files.js'
import { guardShell } from './npm/plugin/guard.js'
import { loadHost } from './npm/plugin/host.js'
import { log } from './npm/plugin/log.js'
import { registerSettings } from './npm/plugin/settings.js'
import { Surface } from './npm/plugin/surface.js'
import { watchWrites } from './npm/plugin/tools/write.js'

export const name = 'hashline'
export const inject = ['agents', 'fs', 'loader', 'settings', 'systemPrompt', 'tools']

/**
 * @param {import('./npm/plugin/types.js').Context} ctx
 * @param {Partial<import('./npm/plugin/settings.js').Settings>} [config]
 */
export async function apply(ctx, config) {
  // A throw here would stop the whole host.
  try {
    const host = await loadHost(ctx)
    const settings = registerSettings(ctx, host, config)
    const addon = await loadAddon(host.dataDirectory)
    const engine = new addon.Engine(host.dataDirectory)
    ctx.effect(() => () => engine.close())

    /** @type {import('./npm/plugin/types.js').Runtime} */
    const runtime = { ctx, host, addon, engine, settings, files: new Files(ctx, host, addon), agents: new Agents(ctx, engine) }
    const surface = new Surface(runtime)
    watchWrites(runtime, surface)
    guardShell(runtime, surface)
  } catch (error) {
    log('off, so the host keeps its own tools', error)
  }
}
