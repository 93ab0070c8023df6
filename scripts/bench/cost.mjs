// What calls, results and the prompt cost in tokens.
import { loadTokenizers } from '../lib/tokenizers.mjs'

const { deepseek, o200k } = loadTokenizers()

export const TOKENIZERS = { DeepSeek: deepseek, o200k_base: o200k }

/** @param {import('../rig/agent.mjs').Call} call */
export const callText = ([tool, args]) => `${tool}${JSON.stringify(args)}`

/**
 * All that the model is sent before the task.
 * @param {import('./sides.mjs').Side} side
 */
export const promptText = ({ agent, cwd }) => `${agent.systemPrompt}${JSON.stringify(agent.tools)}`.replaceAll(cwd, '/work')
