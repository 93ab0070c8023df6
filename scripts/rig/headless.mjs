import { Agent } from './agent.mjs'
import { launch } from './launch.mjs'

/**
 * Starts `dsh --profile headless`, and waits for its one agent to ask the model.
 * @param {import('./launch.mjs').HostOptions} options
 */
export async function startHeadless(options) {
  const host = await launch('headless', ['Do the task.'], options)
  return { host, agent: new Agent(host, await host.turns.take(() => true)) }
}
