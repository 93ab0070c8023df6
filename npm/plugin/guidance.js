// The user's own versions of the prompt sections. It needs no running host to name them, so the CLI can too.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { log } from './log.js'
import { KINDS } from './tools/index.js'

/** @import { ToolKind } from './types.js' */
/** @typedef {{ text?: string, order?: number }} Override What it leaves out stays as built in. */
/** @typedef {Partial<Record<ToolKind, Override>>} Overrides */
/** @typedef {(source: string) => any} ParseYaml */

/** The folder that serves every preset, and agents that have none. */
const DEFAULT_PRESET = 'default'

const FRONT_MATTER = /^---[ \t]*\n(.*?)(?<=\n)---[ \t]*(?:\n|$)/s

/**
 * @param {string} dataDirectory The plugin's folder in the DSH home.
 * @param {string} preset
 * @param {string} section
 */
export const guidancePath = (dataDirectory, preset, section) => join(dataDirectory, preset, `${section}.md`)

/**
 * Synchronous, since the host does not wait for its listeners before an agent's first request.
 * @param {{ dataDirectory: string, parseYaml: ParseYaml }} host
 * @param {string} [preset]
 * @returns {Overrides}
 */
export function readOverrides({ dataDirectory, parseYaml }, preset = DEFAULT_PRESET) {
  /** @param {ToolKind} section */
  function firstUsable(section) {
    for (const folder of new Set([preset, DEFAULT_PRESET])) {
      const path = guidancePath(dataDirectory, folder, section)
      try {
        return parse(decode(readFileSync(path)), parseYaml)
      } catch (/** @type {any} */ error) {
        if (error.code !== 'ENOENT') log(`ignored ${path}`, error)
      }
    }
  }
  return Object.fromEntries(KINDS.map(section => [section, firstUsable(section)]))
}

/**
 * Windows editors add a BOM and CRLF, and Windows PowerShell writes UTF-16.
 * @param {Buffer} bytes
 */
function decode(bytes) {
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8'
  return new TextDecoder(encoding, { fatal: true }).decode(bytes).replaceAll('\r\n', '\n')
}

/**
 * @param {string} source
 * @param {ParseYaml} parseYaml
 * @returns {Override}
 */
function parse(source, parseYaml) {
  const [fenced = '', yaml = ''] = FRONT_MATTER.exec(source) ?? []
  if (!fenced && /^---[ \t]*\n/.test(source)) throw new Error('the front matter has no closing ---')
  const { order, ...unknown } = (yaml ? parseYaml(yaml) : null) ?? {}
  if (Object.keys(unknown).length > 0) throw new Error('the front matter can hold only "order: <number>"')
  if (order !== undefined && !Number.isFinite(order)) throw new Error('order must be a number')
  const text = source.slice(fenced.length).trim()
  // Nobody gives a place to an empty section, so an order alone moves the built-in text.
  return text === '' && order !== undefined ? { order } : { text, order }
}
