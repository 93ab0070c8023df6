/**
 * Prints one line. The host's logger has no output in the stock profiles.
 * @param {string} message
 * @param {unknown} [cause]
 */
export function log(message, cause) {
  const detail = cause === undefined ? '' : `: ${cause instanceof Error ? cause.message : cause}`
  console.error(`dsh-hashline: ${message}${detail}`.replaceAll(/\s*\n\s*/g, ' '))
}
