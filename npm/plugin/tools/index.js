// Turns each of our tools into the definition that the host registers.
import { edit } from './edit.js'
import { grep } from './grep.js'
import { read } from './read.js'
import { beginTurn } from './turn.js'
import { undo } from './undo.js'

/** @import { Agent, Exec, Runtime, ToolKind } from '../types.js' */
/** @import { Toolset, ToolText } from '../binding.cjs' */

const TOOLS = { read, edit, grep, undo }

export const KINDS = /** @type {ToolKind[]} */ (Object.keys(TOOLS))

/**
 * The host's `defineTool` is not used: it validates arguments, and would turn away the dialects that we recover.
 * @param {Runtime} runtime
 * @param {ToolKind} kind
 * @param {string} name
 * @param {ToolText} text
 * @param {(agent: Agent | undefined) => Toolset} toolsetOf
 */
export function defineTool(runtime, kind, name, { description, parameters }, toolsetOf) {
  const { run, value, ...traits } = TOOLS[kind]
  return {
    ...traits,
    name,
    description,
    parameters,
    output: {
      schema: { type: 'object', properties: { text: { type: 'string' }, ...value }, required: ['text'] },
      render: (/** @type {unknown} */ _args, /** @type {{ text: string }} */ { text }) => [{ type: 'text', text }],
      presentationMeta: (/** @type {unknown} */ _args, /** @type {{ card?: object }} */ { card }) => card ?? {},
    },
    /**
     * @param {unknown} _args
     * @param {Exec} exec
     */
    async execute(_args, exec) {
      try {
        const { text, card, forProgram } = await run(runtime, await beginTurn(runtime, exec, toolsetOf(exec.agent)))
        runtime.agents.expectDelivery(exec, text)
        // The host copies and freezes the value on the event loop, so only a program gets an object for each line.
        return exec.parent ? { text, ...forProgram?.() } : { text, card }
      } catch (/** @type {any} */ error) {
        runtime.agents.expectDelivery(exec, error?.message ?? '')
        throw runtime.host.adopt(error)
      }
    },
  }
}
