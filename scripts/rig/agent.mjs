// Plays the model's side of one agent's conversation.
import { randomUUID } from 'node:crypto'

/**
 * @typedef {import('./model.mjs').Turn} Turn
 * @typedef {[tool: string, args: unknown]} Call
 * @typedef {import('./probe.mjs').Report & { callId: string, text: string }} Result `text` is what the model was sent
 */

/** @param {import('./model.mjs').Message} [message] */
function textOf(message) {
  const content = message?.content ?? ''
  return typeof content === 'string' ? content : content.map(part => part.text ?? '').join('')
}

export class Agent {
  #host
  #turn

  /**
   * @param {import('./launch.mjs').Host} host
   * @param {Turn} turn the agent's request that awaits an answer
   */
  constructor(host, turn) {
    this.#host = host
    this.#turn = turn
  }

  get id() {
    return this.#turn.sessionId
  }

  /** The tools offered in the latest request. */
  get tools() {
    return (this.#turn.request.tools ?? []).map(tool => tool.function)
  }

  get toolNames() {
    return this.tools.map(tool => tool.name)
  }

  get systemPrompt() {
    return this.#turn.request.messages.filter(message => message.role === 'system').map(textOf).join('\n')
  }

  /** The text of every message in the latest request. */
  get transcript() {
    return this.#turn.request.messages.map(textOf)
  }

  /**
   * Sends `calls` as one assistant message without waiting, and returns their ids.
   * @param {Call[]} calls
   */
  send(calls) {
    const toolCalls = calls.map(([name, args], index) => (
      { index, id: `call_${randomUUID()}`, type: 'function', function: { name, arguments: JSON.stringify(args) } }
    ))
    this.#turn.answer({ tool_calls: toolCalls })
    return toolCalls.map(call => call.id)
  }

  /**
   * Sends `calls` as one assistant message and waits for the next request.
   * @param {Call[]} calls
   * @returns {Promise<Result[]>}
   */
  async callAll(calls) {
    const ids = this.send(calls)
    this.#turn = await this.#host.turns.take(turn => turn.sessionId === this.id)
    return ids.map(id => this.result(id))
  }

  /**
   * @param {string} tool
   * @param {unknown} args
   */
  async call(tool, args) {
    return (await this.callAll([[tool, args]]))[0]
  }

  /**
   * @param {string} callId of a call that the latest request holds the result of
   * @returns {Result}
   */
  result(callId) {
    const message = this.#turn.request.messages.findLast(({ tool_call_id }) => tool_call_id === callId)
    return { callId, text: textOf(message), ...this.#host.report(callId) }
  }

  /**
   * Starts a subagent through `tool`, lets `script` play it, and waits for it to report back.
   * @param {(subagent: Agent) => unknown} script
   * @param {string} [tool]
   */
  async delegate(script, tool = 'subagent') {
    const reported = this.call(tool, { description: 'scripted task', prompt: 'Do the task.', run_in_background: false })
    // If no subagent starts, the wait below reports it.
    reported.catch(() => {})
    const subagent = new Agent(this.#host, await this.#host.turns.take(turn => turn.sessionId !== this.id))
    try {
      await script(subagent)
    } finally {
      subagent.finish()
      await reported
    }
  }

  /** Ends the agent's turn with a plain answer. */
  finish() {
    this.#turn.answer({ content: 'Done.' })
  }
}
