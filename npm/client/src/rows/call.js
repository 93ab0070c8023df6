// What every row needs to know of a call, from the fields that later hosts keep.

/** @typedef {'running' | 'stopped' | 'error' | 'ok'} State */

/**
 * @param {import('../types.js').CallBlock} block
 * @returns {{ state: State, args: any, text: string, meta: any }}
 */
export function callOf(block) {
  const { kind, content = [], error, isError } = block
  const state = !kind ? 'running' : error?.code === 'interrupted' ? 'stopped' : isError ? 'error' : 'ok'
  const text = content.flatMap(part => part.text ?? []).join('\n') || (error ? `${error.name}: ${error.code}` : '')
  return { state, args: parsed(block.call?.argsRaw ?? block.argsRaw), text, meta: state === 'ok' ? block.meta : undefined }
}

/** @param {string} [json] Whatever the model sent. */
function parsed(json = '') {
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}
