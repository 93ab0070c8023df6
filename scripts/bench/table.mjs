/** @param {number[]} values */
export const median = values => values.toSorted((a, b) => a - b)[values.length >> 1]

/** @param {number[]} values */
export const sum = values => values.reduce((total, value) => total + value, 0)

/** @param {number} value */
export const figure = value => value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 })

/**
 * @param {number} ours
 * @param {number} theirs
 */
export const ratio = (ours, theirs) => (ours / theirs).toFixed(ours / theirs < 0.095 ? 3 : 2)

/**
 * Prints a Markdown table.
 * @param {string[]} heads
 * @param {(string | number)[][]} rows
 */
export function printTable(heads, rows) {
  const line = (/** @type {(string | number)[]} */ cells) => `| ${cells.map(cell => (typeof cell === 'number' ? figure(cell) : cell)).join(' | ')} |`
  console.log(['', line(heads), `|${'---|'.repeat(heads.length)}`, ...rows.map(line)].join('\n'))
}
