/**
 * Gathers what the addon needs to know of a call.
 * @param {import('../types.js').Runtime} runtime
 * @param {import('../types.js').Exec} exec
 * @param {import('../binding.cjs').Toolset} tools
 * @returns {Promise<import('../types.js').Turn>}
 */
export async function beginTurn({ agents, settings }, exec, tools) {
  const { session, message } = await agents.enter(exec)
  const fromProgram = Boolean(exec.parent) || message === undefined
  return { exec, session, call: { id: exec.rootCallId ?? exec.callId, message, fromProgram, settings: settings.get(), tools } }
}

/**
 * A call's arguments as JSON. A lone surrogate comes out escaped, so the addon can see and refuse it.
 * @param {import('../types.js').Exec} exec
 */
export const jsonOf = exec => JSON.stringify(exec.arguments ?? {})
