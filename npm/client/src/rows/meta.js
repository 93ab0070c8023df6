// Reads a result's meta. A conversation can hold one from any version, so each reader gives `undefined` for a shape
// that it does not know, and the row then opens to the result's text.

/** @typedef {{ anchor: string, text: string }} Line */
/** @typedef {' ' | '-' | '+' | '<' | '>'} Sign */
/** @typedef {Line & { sign: Sign }} DiffLine */

/**
 * @typedef {object} Listing
 * @property {Line[]} lines
 * @property {number} totalLines
 * @property {boolean} isOutline
 * @property {string[]} [extents] One for each line of an outline.
 * @property {string} [symbol]
 * @property {string} [lang]
 */

/**
 * @typedef {object} FileDiff
 * @property {string} path
 * @property {DiffLine[][]} hunks
 * @property {DiffLine[]} lines Those of every hunk.
 * @property {number} added
 * @property {number} removed
 * @property {number} movedIn
 * @property {number} movedOut
 * @property {boolean} created
 * @property {boolean} deleted
 * @property {boolean} truncated
 */

const ROWS = /^\d[^|\n]*\|[^\n]*(?:\n\d[^|\n]*\|[^\n]*)*$/
const HUNK = /^[-+<> ]\d[^|\n]*\|[^\n]*(?:\n[-+<> ]\d[^|\n]*\|[^\n]*)*$/

/** @type {(value: unknown) => value is string} */
const isText = value => typeof value === 'string'
/**
 * @param {unknown} list
 * @param {(item: any) => boolean} fits
 * @returns {list is any[]}
 */
const isListOf = (list, fits) => Array.isArray(list) && list.every(item => item != null && fits(item))

/** @param {string} row */
function lineOf(row) {
  const bar = row.indexOf('|')
  return { anchor: row.slice(0, bar), text: row.slice(bar + 1) }
}

/**
 * Our `rows`, or the `lines` of the host's own `read`.
 * @param {any} meta
 * @returns {Line[] | undefined}
 */
function linesOf({ rows, lines }) {
  if (isText(rows)) return ROWS.test(rows) ? rows.split('\n').map(lineOf) : undefined
  if (!isListOf(lines, line => Number.isInteger(line.number) && isText(line.text))) return undefined
  return lines.map(({ number, text }) => ({ anchor: String(number), text }))
}

/**
 * @param {any} meta
 * @returns {Listing | undefined}
 */
export function listingOf(meta) {
  const lines = Number.isInteger(meta?.totalLines) ? linesOf(meta) : undefined
  if (!lines?.length) return undefined
  const { totalLines, view, extents, symbol, lang } = meta
  const hasExtents = isListOf(extents, extent => isListOf(extent, Number.isInteger)) && extents.length === lines.length
  return {
    lines,
    totalLines,
    isOutline: view === 'outline',
    extents: view === 'outline' && hasExtents ? extents.map(extent => [...new Set(extent)].join('–')) : undefined,
    symbol: isText(symbol) ? symbol : undefined,
    lang: isText(lang) ? lang : undefined,
  }
}

/**
 * @param {any} meta
 * @returns {{ files: FileDiff[], warnings: string[] } | undefined}
 */
export function changesOf(meta) {
  const { files, warnings = [] } = meta ?? {}
  /** @param {any} file */
  const isFile = ({ path, added, removed, hunks }) =>
    isText(path) && [added, removed].every(Number.isInteger) && isListOf(hunks, hunk => isText(hunk) && HUNK.test(hunk))
  if (!isListOf(files, isFile) || !isListOf(warnings, isText)) return undefined
  const changed = files.map(fileDiffOf).filter(file => file.hunks.length > 0 || file.created || file.deleted || file.truncated)
  return changed.length > 0 ? { files: changed, warnings } : undefined
}

/**
 * @param {any} file
 * @returns {FileDiff}
 */
function fileDiffOf({ path, added, removed, hunks: texts, created, deleted, truncated }) {
  /** @type {DiffLine[][]} */
  const hunks = texts.map((/** @type {string} */ hunk) => hunk.split('\n').map(row => ({ sign: row[0], ...lineOf(row.slice(1)) })))
  const lines = hunks.flat()
  // The meta counts a moved line as removed and added. Only a whole diff tells how many of those there are.
  const [movedIn, movedOut] = ['>', '<'].map(moving => (truncated ? 0 : lines.filter(({ sign }) => sign === moving).length))
  return {
    path, hunks, lines, movedIn, movedOut,
    added: added - movedIn,
    removed: removed - movedOut,
    created: Boolean(created),
    deleted: Boolean(deleted),
    truncated: Boolean(truncated),
  }
}

/**
 * The `diffs` of the host's own `edit`.
 * @param {any} meta
 */
export function hostDiffsOf(meta) {
  const diffs = meta?.diffs
  const fits = isListOf(diffs, ({ path, oldText, newText }) => isText(path) && isText(newText) && (oldText === null || isText(oldText)))
  return fits && diffs.length > 0 ? diffs : undefined
}

/** @param {any} meta */
export function matchesOf(meta) {
  const { files, total, truncated } = meta ?? {}
  /** @param {any} match */
  const isMatch = ({ lineNumber, line }) => Number.isInteger(lineNumber) && isText(line)
  const fits = Number.isInteger(total) && isListOf(files, ({ path, matches }) => isText(path) && isListOf(matches, isMatch))
  return fits && files.length > 0 ? { files, total, truncated: Boolean(truncated) } : undefined
}
