// Each agent's native session: its life, its share of memory, and its view of the conversation.
import { randomUUID } from 'node:crypto'

/** @import { Agent, Block, Context, Exec, HostSession, ToolResult } from './types.js' */
/** @import { Engine, Session } from './binding.cjs' */

/** Only this many agents keep the text of files in memory, and only until they have been idle this long. */
const BUSY_AGENTS = 8
const IDLE_MS = 10 * 60_000

/**
 * @typedef {object} State
 * @property {Session} session
 * @property {Promise<unknown>} ready
 * @property {number} [surveyed] The conversation's count of replacements at the last survey.
 * @property {number} [cutIn] A message of which a result did not reach the model as we wrote it.
 * @property {NodeJS.Timeout} [idle]
 */

export class Agents {
  #engine
  /** @type {Map<Agent | undefined, State>} */
  #states = new Map()
  /** @type {Set<State>} Least recently used first. */
  #busy = new Set()
  /** @type {WeakMap<HostSession, number>} */
  #messages = new WeakMap()
  /** @type {WeakMap<Exec, string>} */
  #replies = new WeakMap()

  /**
   * @param {Context} ctx
   * @param {Engine} engine
   */
  constructor(ctx, engine) {
    this.#engine = engine
    // Event numbers go on across a resume and into a fork, so the store can use them.
    ctx.on('session/event', (session, event) => {
      if (event.type === 'assistant/message') this.#messages.set(session, event.seq + 1)
    })
    ctx.on('tools/result', (exec, result) => this.#checkDelivery(exec, result))
    ctx.on('agent/created', ({ agent }) => void this.#state(agent))
    ctx.on('agent/disposed', ({ agent }) => this.#forget(agent))
    ctx.effect(() => () => this.#states.forEach((_, agent) => this.#forget(agent)))
  }

  /**
   * The session for a call, told of whatever the host has cut from the conversation.
   * @param {Exec} exec
   */
  async enter({ agent }) {
    const state = this.#state(agent)
    const message = agent && this.#messages.get(agent.session)
    this.#markBusy(state)
    if (agent && message) {
      const replacements = agent.session.surface?.replaceGeneration ?? 0
      if (state.surveyed !== replacements || (state.cutIn ?? message) < message) {
        Object.assign(state, { surveyed: replacements, cutIn: undefined })
        const { texts, callIds } = contentsOf(agent.session)
        if (callIds.length > 0 || replacements > 0) state.ready = state.ready.then(() => state.session.survey(message, texts, callIds))
      }
    }
    await state.ready
    return { session: state.session, message }
  }

  /**
   * Notes the text that the model should get for a call.
   * @param {Exec} exec
   * @param {string} text
   */
  expectDelivery(exec, text) {
    if (!exec.parent) this.#replies.set(exec, text)
  }

  /**
   * The host spills a long result and replaces that of a cancelled call, and has no event for either.
   * @param {Exec} exec
   * @param {ToolResult} result
   */
  #checkDelivery(exec, result) {
    const text = this.#replies.get(exec)
    if (!exec.agent || text === undefined || result.content.some(block => block.text?.includes(text))) return
    this.#state(exec.agent).cutIn ??= this.#messages.get(exec.agent.session)
  }

  /** @param {Agent} [agent] */
  #state(agent) {
    let state = this.#states.get(agent)
    if (!state) {
      const { id = randomUUID(), parentSession: parent, seedLength: message } = agent?.session.header ?? {}
      // A fork that the store cannot note starts with no anchors, which is safe.
      const ready = parent && message ? this.#engine.noteFork(id, { parent, message }).catch(() => {}) : Promise.resolve()
      state = { session: this.#engine.session(id), ready }
      this.#states.set(agent, state)
    }
    return state
  }

  /** @param {State} state */
  #markBusy(state) {
    this.#busy.delete(state)
    this.#busy.add(state)
    state.idle = state.idle?.refresh() ?? setTimeout(() => this.#rest(state), IDLE_MS).unref()
    if (this.#busy.size > BUSY_AGENTS) this.#rest([...this.#busy][0])
  }

  /** @param {State} state */
  #rest(state) {
    clearTimeout(state.idle)
    state.idle = undefined
    if (this.#busy.delete(state)) state.session.rest().catch(() => {})
  }

  /** @param {Agent} [agent] */
  #forget(agent) {
    const state = this.#states.get(agent)
    if (state) this.#rest(state)
    this.#states.delete(agent)
  }
}

/**
 * What the conversation held when the model wrote its latest message.
 * @param {HostSession} session
 */
function contentsOf(session) {
  const messages = session.deriveMessages()
  /** @type {string[]} */
  const texts = []
  /** @type {string[]} */
  const callIds = []
  /** @param {Block} block */
  const collect = block => {
    const text = block.text ?? block.arguments
    if (typeof text === 'string') texts.push(text)
    if (block.type === 'tool-call' && block.id) callIds.push(block.id)
    block.content?.forEach(collect)
  }
  for (const message of messages.slice(0, messages.findLastIndex(({ role }) => role === 'assistant'))) message.content.forEach(collect)
  return { texts, callIds }
}
