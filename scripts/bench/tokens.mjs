// The prompt, a whole read, an outline and the result of a one-line edit.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { release } from '../lib/releases.mjs'
import { rowsOf } from '../rig/rows.mjs'
import { promptText, TOKENIZERS } from './cost.mjs'
import { lineEdit } from './edits.mjs'
import { withSides } from './sides.mjs'
import { median, printTable, ratio, sum } from './table.mjs'

const CORPORA = [
  ['JavaScript', 'npm', 'eslint', '8.57.0', '.js'],
  ['TypeScript', 'npm', '@tanstack/query-core', '5.40.0', '.ts'],
  ['Python', 'pypi', 'rich', '13.9.4', '.py'],
  ['Rust', 'crates', 'tokio', '1.42.0', '.rs'],
]
const FILES_EACH = 30

/** Files that fit one page, spread over a release. */
function samples(/** @type {string[]} */ [, registry, name, version, extension]) {
  const folder = release(registry, name, version)
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(path => path.endsWith(extension) && !/^build|\.d\.ts$/.test(path))
  const files = paths.toSorted().map(path => ({ path, text: readFileSync(join(folder, path), 'utf8') })).filter(({ text }) => text.length > 3000 && text.length < 30_000)
  return files.filter((_, index) => index % Math.ceil(files.length / FILES_EACH) === 0)
}

export default async function tokens() {
  const counters = Object.values(TOKENIZERS)
  /** @type {(string | number)[][]} */
  const rows = []
  /** @type {string[]} */
  const editResults = []
  for (const corpus of CORPORA) {
    await withSides(async sides => {
      const files = samples(corpus)
      for (const side of sides) for (const { path, text } of files) side.put(path, text)
      /** @type {(side: (typeof sides)[0], args?: object) => Promise<string[]>} */
      const read = async (side, args) => (await side.all(files.map(({ path }) => ['read', { file_path: path, ...args }]))).map(({ text }) => text.replace(side.cwd, '/work'))
      const [ours, builtin, outlines] = [await read(sides[0]), await read(sides[1]), await read(sides[0], { outline: true })]
      /** @type {(one: string[], other: string[]) => string[]} */
      const ratios = (one, other) => counters.map(count => ratio(sum(one.map(count)), sum(other.map(count))))
      rows.push([`Whole read over the built-in's, ${corpus[0]} (${files.length} files)`, ...ratios(ours, builtin)])
      rows.push([`Outline over a whole read, ${corpus[0]}`, ...ratios(outlines, ours)])
      const edits = ours.map((page, index) => {
        const statements = rowsOf(page).filter(row => /^\s+[\w.]+ = |^\s+(const|let) /.test(row.text))
        const { text, anchor } = statements[statements.length >> 1] ?? rowsOf(page).findLast(row => /\w/.test(row.text))
        return lineEdit(files[index].path, text, anchor)
      })
      editResults.push(...(await sides[0].all(edits)).map(({ text }) => text))
    })
  }
  rows.sort((one, other) => String(other[0])[0].localeCompare(String(one[0])[0]))
  rows.push([`Result of a one-line edit, median of ${editResults.length}`, ...counters.map(count => median(editResults.map(count)))])
  rows.push(['Those within 80 tokens', ...counters.map(count => `${Math.round((100 * editResults.filter(text => count(text) <= 80).length) / editResults.length)}%`)])
  for (const [language, zhPrompt] of /** @type {const} */ ([['English', false], ['Chinese', true]])) {
    const [ours, builtin] = await withSides(async sides => sides.map(promptText), { ours: [{ id: 'hashline', config: { zhPrompt } }] })
    rows.push([`Added to the prompt, ${language}`, ...counters.map(count => count(ours) - count(builtin))])
  }
  printTable(['Tokens', ...Object.keys(TOKENIZERS)], rows)
}
