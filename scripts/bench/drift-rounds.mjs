// Rounds of the drift trial: a file, a line in it, outside changes, and where that line truly is afterwards.
import { execFileSync } from 'node:child_process'

/**
 * @typedef {object} Round
 * @property {string[]} before
 * @property {number} line
 * @property {string[]} after
 * @property {number | undefined} truth The line's index in `after`, if it is still there with the same bytes.
 * @property {number[]} [heirs] Where copies of the line are, if it was copied and is gone itself.
 *
 * @typedef {(limit: number) => number} Below
 * @typedef {{ text: string, original?: Line }} Line An object, so that it has an identity.
 */

const WINDOW = 120

/** @type {((lines: Line[], at: number, count: number, below: Below) => unknown)[]} */
const CHANGES = [
  (lines, at, count, below) => lines.splice(at, 0, ...Array.from({ length: count }, () => ({ text: `added_${below(1e6)}()` }))),
  (lines, at, count) => lines.splice(at, count),
  (lines, at) => lines.splice(at, 1, { text: `${lines[at]?.text} // changed` }),
  (lines, at, count) => lines.splice(at, count, ...lines.slice(at, at + count).map(line => (line.text ? { text: `  ${line.text}` } : line))),
  (lines, at, count, below) => lines.splice(below(lines.length), 0, ...lines.slice(at, at + count).map(line => ({ text: line.text, original: line.original ?? line }))),
]

/**
 * Inserts, removes, rewrites, indents or duplicates lines near the target, `changes` times.
 * @param {string[][]} corpus
 * @param {Below} below
 * @param {number} changes
 * @returns {Round}
 */
export function scriptedRound(corpus, below, changes) {
  const long = corpus.filter(lines => lines.length > WINDOW)
  const source = long[below(long.length)]
  const start = below(source.length - WINDOW)
  const before = source.slice(start, start + WINDOW)
  const [lines, line] = [/** @type {Line[]} */ (before.map(text => ({ text }))), 20 + below(WINDOW - 40)]
  const target = lines[line]
  for (let made = 0; made < changes; made++) CHANGES[below(CHANGES.length)](lines, line - 12 + below(16), 1 + below(8), below)
  const after = lines.map(({ text }) => text)
  if (lines.includes(target)) return { before, line, after, truth: lines.indexOf(target) }
  return { before, line, after, truth: undefined, heirs: [...lines.keys()].filter(index => lines[index].original === target) }
}

/** What no formatter adds, drops or moves. A line is known by how much of this comes before it. */
const lasting = (/** @type {string} */ text) => text.replaceAll(/[\s;,()'"\\]/g, '')

/**
 * `undefined` where the formatter changed nothing, or so much that the truth cannot be known.
 * @param {string[]} before
 * @param {string} formatted
 * @param {Below} below
 * @returns {Round | undefined}
 */
export function formattedRound(before, formatted, below) {
  const [after, line] = [formatted.trimEnd().split('\n'), below(before.length)]
  if (!lasting(before[line]) || lasting(before.join('')) !== lasting(formatted) || after.join('\n') === before.join('\n')) return undefined
  let rest = lasting(before.slice(0, line).join('')).length
  const at = after.findIndex(text => (rest -= lasting(text).length) < 0)
  const isIntact = after[at] === before[line] && rest === -lasting(after[at]).length
  return { before, line, after, truth: isIntact ? at : undefined }
}

/**
 * @param {string} input
 * @param {string} config
 */
export const rustfmt = (input, config) => execFileSync('rustfmt', ['--edition', '2021', '--config', config], { input, encoding: 'utf8', stdio: 'pipe' })
