/**
 * The anchored rows in a result, in either style. `flagged` rows are those that a failed anchor pointed at.
 * @param {string} text
 */
export const rowsOf = text =>
  [...text.matchAll(/(?<=^|\n)(>>> )?((\d+)(?:[a-z]{2,}|:[0-9a-f]+))\|([^\n]*)/g)]
    .map(([, flag, anchor, line, body]) => ({ anchor, line: Number(line), text: body, flagged: Boolean(flag) }))

/**
 * The anchor of the last row in a result that reads `line`.
 * @param {{ text: string }} result
 * @param {string} line
 */
export function anchorOf(result, line) {
  const row = rowsOf(result.text).findLast(({ text }) => text === line)
  if (!row) throw new Error(`no row reads ${JSON.stringify(line)} in:\n${result.text}`)
  return row.anchor
}
