// Five jobs on ESLint's source, each scripted as a model that wastes nothing would do it with each tool set.
// The built-in `edit` needs the file to have been read, so where grep showed enough, its script reads one line.
import { rowsOf } from '../rig/rows.mjs'

/**
 * @typedef {object} Desk
 * @property {(tool: string, args: object) => Promise<string>} call
 * @property {(path: string) => Promise<void>} format Runs a formatter from outside.
 *
 * @typedef {Record<'ours' | 'builtin', (desk: Desk) => Promise<unknown>>} Job
 */

const LINTER = 'lib/linter/linter.js'
const INDENT = 'lib/rules/indent.js'
export const LOCK = 'pnpm-lock.yaml'

/** @type {(result: string, part: string) => string} */
const anchorAt = (result, part) => rowsOf(result).filter(row => row.text.includes(part))[0].anchor
/** The line that the built-in grep gave for a text. @type {(result: string, part: string) => number} */
const numberAt = (result, part) => Number(/\d+/.exec(result.split('\n').find(line => line.startsWith('Line ') && line.includes(part)) ?? '')?.[0])
/** What the built-in read showed, from the line that matches `first` through the next that is `last`. @type {(result: string, first: RegExp, last: string) => string[]} */
function shown(result, first, last) {
  const lines = [...result.matchAll(/^\d+: (.*)$/gm)].map(([, text]) => text)
  const start = lines.findIndex(line => first.test(line))
  return lines.slice(start, lines.indexOf(last, start) + 1)
}
/** @type {(result: string) => { path: string, text: string }[]} */
const filesIn = result => result.split('\n\n').slice(1).map(text => ({ path: text.split('\n')[0], text }))

const [OLD_NAME, NEW_NAME] = ['getRuleFromConfig', 'findRule']
const [SOURCE, TARGET] = ['lib/cli-engine/cli-engine.js', 'lib/shared/string-utils.js']
const CATCH = '    } catch (error) {\n        throw new TypeError(`Invalid options: ${error.message}`);\n    }'
const THREE = [
  ['const ignoreInlineConfig = providedOptions.allowInlineConfig === false;', 'const ignoreInlineConfig = !providedOptions.allowInlineConfig;'],
  ['if (typeof reportUnusedDisableDirectives !== "string") {', 'if (reportUnusedDisableDirectives === void 0) {'],
  ['allowInlineConfig: !ignoreInlineConfig,', 'allowInlineConfig: !ignoreInlineConfig && !disableInlineConfig,'],
]

/** @type {Record<string, Job>} */
export const JOBS = {
  'Rename over four files': {
    async ours({ call }) {
      const edits = filesIn(await call('grep', { pattern: OLD_NAME })).map(({ path, text }) => {
        const anchors = rowsOf(text).map(row => row.anchor)
        return { op: 'replace_within', file_path: path, anchor: `${anchors[0]}-${anchors.at(-1)}`, old_text: OLD_NAME, new_text: NEW_NAME, replace_all: true }
      })
      await call('edit', { edits })
    },
    async builtin({ call }) {
      for (const { path: file_path } of filesIn(await call('grep', { pattern: OLD_NAME }))) {
        await call('read', { file_path, limit: 1 })
        await call('edit', { file_path, old_string: OLD_NAME, new_string: NEW_NAME, replace_all: true })
      }
    },
  },

  'Move a 40-line function to another file': {
    async ours({ call }) {
      const anchor = anchorAt(await call('grep', { pattern: 'function createIgnoreResult', path: SOURCE }), 'function')
      const before = anchorAt(await call('grep', { pattern: 'module.exports', path: TARGET }), 'exports')
      await call('edit', { file_path: SOURCE, edits: [{ op: 'move', anchor, block: true, to_file: TARGET, before }] })
    },
    async builtin({ call }) {
      const line = numberAt(await call('grep', { pattern: 'function createIgnoreResult', path: SOURCE }), 'function')
      const text = `${shown(await call('read', { file_path: SOURCE, offset: line - 8, limit: 50 }), /^\/\*\*/, '}').join('\n')}\n`
      await call('read', { file_path: TARGET, offset: numberAt(await call('grep', { pattern: 'module.exports', path: TARGET }), 'exports'), limit: 1 })
      await call('edit', { file_path: TARGET, old_string: 'module.exports', new_string: `${text}module.exports` })
      await call('edit', { file_path: SOURCE, old_string: text, new_string: '' })
    },
  },

  'Wrap 30 lines in `try`': {
    async ours({ call }) {
      const page = await call('read', { file_path: LINTER, symbol: 'normalizeVerifyOptions' })
      const [first, last] = [anchorAt(page, 'const linterOptions'), anchorAt(page, '    };')]
      const edits = [
        { op: 'insert_before', anchor: first, new_text: '    try {' },
        { op: 'indent', anchor: `${first}-${last}`, by: 1 },
        { op: 'insert_after', anchor: last, new_text: CATCH },
      ]
      await call('edit', { file_path: LINTER, edits })
    },
    async builtin({ call }) {
      const offset = numberAt(await call('grep', { pattern: 'function normalizeVerifyOptions', path: LINTER }), 'function')
      const lines = shown(await call('read', { file_path: LINTER, offset, limit: 40 }), /const linterOptions/, '    };')
      const new_string = ['    try {', ...lines.map(line => line && `    ${line}`), CATCH].join('\n')
      await call('edit', { file_path: LINTER, old_string: lines.join('\n'), new_string })
    },
  },

  'Change a method in a 1,800-line file and a key in a lock file': {
    async ours({ call }) {
      const page = await call('read', { file_path: INDENT, symbol: 'isFirstTokenOfLine' })
      const hits = await call('grep', { pattern: '^lockfileVersion', path: LOCK })
      const edits = [
        { op: 'replace_within', file_path: INDENT, anchor: anchorAt(page, 'return this'), old_text: ' === token', new_text: '?.range === token.range' },
        { op: 'replace_within', file_path: LOCK, anchor: anchorAt(hits, 'lockfileVersion'), old_text: '9.0', new_text: '9.1' },
      ]
      await call('edit', { edits })
    },
    async builtin({ call }) {
      const line = numberAt(await call('grep', { pattern: '^ +isFirstTokenOfLine\\(', path: INDENT }), 'isFirst')
      await call('read', { file_path: INDENT, offset: line, limit: 10 })
      await call('edit', { file_path: INDENT, old_string: ' === token;', new_string: '?.range === token.range;' })
      await call('read', { file_path: LOCK, offset: numberAt(await call('grep', { pattern: '^lockfileVersion', path: LOCK }), 'lockfile'), limit: 1 })
      await call('edit', { file_path: LOCK, old_string: "Version: '9.0", new_string: "Version: '9.1" })
    },
  },

  'Three edits around a formatter run, two of them undone': {
    async ours({ call, format }) {
      const page = await call('read', { file_path: LINTER, symbol: 'normalizeVerifyOptions' })
      for (const [index, [old, fresh]] of THREE.entries()) {
        const [{ anchor, text }] = rowsOf(page).filter(row => row.text.includes(old))
        await call('edit', { file_path: LINTER, anchor, new_string: text.replace(old, fresh) })
        if (index === 0) await format(LINTER)
      }
      await call('undo_edit', { steps: 2 })
    },
    async builtin({ call, format }) {
      const offset = numberAt(await call('grep', { pattern: 'function normalizeVerifyOptions', path: LINTER }), 'function')
      await call('read', { file_path: LINTER, offset, limit: 40 })
      for (const [index, [old_string, new_string]] of THREE.entries()) {
        await call('edit', { file_path: LINTER, old_string, new_string })
        if (index > 0) continue
        await format(LINTER)
        await call('read', { file_path: LINTER, limit: 1 })
      }
      for (const [new_string, old_string] of THREE.slice(1)) await call('edit', { file_path: LINTER, old_string, new_string })
    },
  },
}
