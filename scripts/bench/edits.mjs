// The same small change, as each tool set spells it.
import { insertPlugin } from '../rig/launch.mjs'
import { rowsOf } from '../rig/rows.mjs'

export const INSTRUMENTS = insertPlugin('bench-instruments', new URL('./instruments.mjs', import.meta.url))

/**
 * Like most real edits, it leaves the syntax valid.
 * @param {string} line
 */
export const changed = line => `${line} // changed`

/**
 * The anchors in some results, by the index of their lines.
 * @param {{ text: string }[]} results
 */
export const anchorsIn = (...results) => new Map(results.flatMap(({ text }) => rowsOf(text)).map(row => [row.line - 1, row.anchor]))

/**
 * @param {string} file_path
 * @param {string} line
 * @param {string | undefined} anchor None for the built-in tool.
 * @returns {import('../rig/agent.mjs').Call}
 */
export const lineEdit = (file_path, line, anchor) => ['edit', { file_path, ...(anchor ? { anchor } : { old_string: line }), new_string: changed(line) }]
