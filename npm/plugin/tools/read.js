import { extname } from 'node:path'
import { jsonOf } from './turn.js'

/** Extensions that the host's highlighter knows under another name. */
const LANGUAGES = new Map(Object.entries({
  mjs: 'js', cjs: 'js', mts: 'ts', cts: 'ts', jsonc: 'json', h: 'c', cc: 'cpp', cxx: 'cpp', hpp: 'cpp',
  kt: 'kotlin', bash: 'sh', zsh: 'sh', yml: 'yaml', markdown: 'md', htm: 'html',
}))

/** @param {string} rows */
const linesOf = rows =>
  [...rows.matchAll(/(?<=^|\n)((\d+)[^|\n]*)\|([^\n]*)/g)].map(([, anchor, number, text]) => ({ number: Number(number), anchor, text }))

/** @type {import('../types.js').Tool} */
export const read = {
  value: {
    path: { type: 'string' },
    offset: { type: 'integer' },
    totalLines: { type: 'integer' },
    lines: {
      type: 'array',
      items: { type: 'object', properties: { number: { type: 'integer' }, anchor: { type: 'string' }, text: { type: 'string' } } },
    },
  },
  isConcurrencySafe: () => true,

  async run({ addon, files }, { exec, call, session }) {
    const request = new addon.ReadRequest(jsonOf(exec), call)
    const target = await files.resolve(request.path, exec)
    const file = await files.load(target, target.displayPath, exec)
    if (file.version === undefined) files.observe(file, exec)
    const { text, card } = await session.read(call, request, file.input)
    files.observe(file, exec)
    if (card.encoding && call.tools?.edit) files.expectBytes(file, exec)
    const extension = extname(card.path).slice(1).toLowerCase()
    if (extension) card.lang = LANGUAGES.get(extension) ?? extension
    const { path, offset, totalLines, rows } = card
    return { text, card, forProgram: () => ({ path, offset, totalLines, lines: linesOf(rows) }) }
  },

  presentCall(args) {
    const path = args?.file_path ?? args?.path
    const locations = typeof path === 'string' ? [{ path, line: Number.isInteger(args.offset) ? args.offset : 1 }] : []
    return { card: 'generic', kind: 'read', title: `Read ${locations[0]?.path ?? ''}`, locations }
  },

  presentResult(_args, { isError, meta }) {
    // A conversation from before the takeover holds the host's own `lines`.
    const lines = typeof meta?.rows === 'string' ? linesOf(meta.rows).map(({ number, text }) => ({ number, text })) : meta?.lines
    if (isError || !Array.isArray(lines)) return undefined
    const { path, offset, totalLines, lang } = meta
    return { card: 'read', path, offset, totalLines, lines, ...(lang && { lang }) }
  },
}
