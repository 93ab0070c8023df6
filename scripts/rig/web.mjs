// Drives `dsh web` through the HTTP API that its browser client uses.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { Agent } from './agent.mjs'
import { Inbox } from './inbox.mjs'
import { launch } from './launch.mjs'

const LOOPBACK_URL = /http:\/\/127\.0\.0\.1:\d+/

/**
 * To restart, stop `host` and start again with the same home; `prompt` then resumes a session by its id.
 * @param {import('./launch.mjs').HostOptions} options
 */
export async function startWeb(options) {
  const host = await launch('web', ['--no-open', '--port', '0'], options)
  const origin = LOOPBACK_URL.exec(await host.output.take(line => LOOPBACK_URL.test(line)))?.[0]

  /** @type {Inbox<{ rpcId: string, payload: any }>} */
  const frames = new Inbox(host.ended)
  const socket = new WebSocket(`${origin}/api/events.mux`)
  socket.addEventListener('message', ({ data }) => {
    const frame = JSON.parse(data)
    if (frame.payload.type === 'approval/requested' || frame.payload.event?.type === 'turn/end') frames.put(frame)
  })
  await once(socket, 'open', { signal: host.ended })

  /**
   * @param {string} route
   * @param {object} envelope
   * @returns {Promise<any>}
   */
  async function post(route, envelope) {
    const headers = { 'content-type': 'application/json' }
    const response = await fetch(`${origin}/api/${route}`, { method: 'POST', headers, body: JSON.stringify(envelope) })
    if (!response.ok) throw new Error(`${route}: ${response.status} ${await response.text()}`)
    return response.json()
  }

  /**
   * @param {string} method
   * @param {object} payload
   */
  async function rpc(method, payload) {
    const { result } = await post(method, { type: 'client-request', rpcId: randomUUID(), method, payload })
    if (!result.ok) throw new Error(`${method}: ${result.error.message}`)
    return result.value
  }

  /** @param {string} sessionId */
  const turnEnd = sessionId => frames.take(({ payload }) => payload.sessionId === sessionId && 'event' in payload)

  return {
    host,
    origin,
    rpc,
    /**
     * @param {string} [agentPreset]
     * @returns {Promise<string>} the session's id
     */
    create: async agentPreset => (await rpc('session.create', { cwd: options.cwd, agentPreset })).sessionId,
    /**
     * @param {string} sessionId
     * @returns {Promise<string>} the new session's id
     */
    fork: async sessionId => (await rpc('session.fork', { sessionId })).sessionId,
    /**
     * @param {string} sessionId
     * @param {string} agentPreset
     */
    selectPreset: (sessionId, agentPreset) => rpc('agentPreset.select', { sessionId, agentPreset }),
    /**
     * Starts a turn, and waits for its first request.
     * @param {string} sessionId
     */
    async prompt(sessionId) {
      await rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'Do the task.' }] })
      return new Agent(host, await host.turns.take(turn => turn.sessionId === sessionId))
    },
    /**
     * Ends the turn as the model, and waits until the host has closed it.
     * @param {Agent} agent
     */
    async finish(agent) {
      agent.finish()
      await turnEnd(agent.id)
    },
    /**
     * Ends the turn as the user, and waits until the host has closed it.
     * @param {Agent} agent
     */
    async cancel(agent) {
      await rpc('session.cancel', { sessionId: agent.id })
      await turnEnd(agent.id)
    },
    /**
     * Waits for the host to ask the user about one of the agent's calls.
     * @param {Agent} agent
     */
    async approval(agent) {
      const asked = await frames.take(({ payload }) => payload.sessionId === agent.id && 'approvalId' in payload)
      const { sessionId, approvalId, toolName, reason } = asked.payload
      /** @param {'allowed-once' | 'rejected'} outcome */
      const answer = outcome =>
        post('respond', { type: 'client-response', rpcId: asked.rpcId, result: { ok: true, value: { sessionId, approvalId, outcome } } })
      return { toolName, reason, answer }
    },
  }
}
