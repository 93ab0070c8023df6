// A chat-completions server on loopback that holds each request until a script answers it.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { Inbox } from './inbox.mjs'

/**
 * @typedef {{ role: string, content: string | { text?: string }[] | null, tool_call_id?: string }} Message
 * @typedef {{ name: string, description: string, parameters: object }} Tool
 * @typedef {{ messages: Message[], tools?: { function: Tool }[] }} Request
 * @typedef {{ content: string } | { tool_calls: object[] }} Answer
 * @typedef {{ sessionId: string, request: Request, answer: (answer: Answer) => void }} Turn
 */

/** @param {AbortSignal} ended stops the server */
export async function startModel(ended) {
  /** @type {Inbox<Turn>} */
  const turns = new Inbox(ended)
  const server = createServer(async (incoming, response) => {
    const request = /** @type {Request | undefined} */ (await json(incoming).catch(() => undefined))
    if (!request) return void response.destroy()
    /** @param {Answer} delta */
    const answer = delta => {
      const choices = [{ delta }, { delta: {}, finish_reason: 'content' in delta ? 'stop' : 'tool_calls' }]
      const events = [...choices.map(choice => JSON.stringify({ id: 'scripted', choices: [{ index: 0, ...choice }] })), '[DONE]']
      response.writeHead(200, { 'content-type': 'text/event-stream' })
      response.end(events.map(data => `data: ${data}\n\n`).join(''))
    }
    // The host also asks the model for titles and summaries, which are no part of a script.
    if (!request.tools?.length || incoming.headers['x-deepseek-harness-compact']) answer({ content: 'summary' })
    else turns.put({ sessionId: String(incoming.headers['x-deepseek-harness-session-id']), request, answer })
  })
  await once(server.listen({ port: 0, host: '127.0.0.1', signal: ended }), 'listening')
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address())
  return { url: `http://127.0.0.1:${port}`, turns }
}
