// Real JavaScript of any length: the files of the pinned host and of its dependencies.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { HOST_MODULES } from '../rig/install.mjs'
import { seeded } from '../rig/random.mjs'

/** @type {string[][] | undefined} */
let files

/** The lines of each distinct file that a person might edit: not minified, and with LF endings. */
export function sourceFiles() {
  if (files) return files
  const entries = readdirSync(join(HOST_MODULES, '.pnpm'), { recursive: true, withFileTypes: true })
  const paths = entries.filter(entry => entry.isFile() && entry.name.endsWith('.js')).map(entry => join(entry.parentPath, entry.name))
  const texts = [...new Set(paths.toSorted().map(path => readFileSync(path, 'utf8')))]
  files = texts.filter(text => !/[\r\ufffd\ufeff]|^#!|\0/.test(text))
    .map(text => text.replace(/^\/\/# sourceMappingURL.*/m, '').trimEnd().split('\n'))
    .filter(lines => lines.length >= 20 && lines.every(line => line.length < 400))
  return files
}

/**
 * Whole files one after another, so that the result parses, then comments up to the count.
 * @param {number} count
 * @param {number} [seed]
 */
export function sourceLines(count, seed = 1) {
  const [unused, below] = [[...sourceFiles()], seeded(seed * 7919 + count)]
  /** @type {string[][]} */
  const parts = []
  let missing = count
  while (unused.length > 0 && missing >= 20) {
    const [lines] = unused.splice(below(unused.length), 1)
    if (lines.length <= missing) missing -= parts[parts.push(lines) - 1].length
  }
  if (missing >= 20) throw new Error(`the corpus has under ${count} lines`)
  return [...parts.flat(), ...Array.from({ length: missing }, (_, index) => `// ${index}`)]
}

/** @param {string[]} lines */
export const textOf = lines => `${lines.join('\n')}\n`

/**
 * `count` lines, spread over the file, that the built-in `edit` can name by quoting them alone.
 * @param {string[]} lines
 * @param {number} count
 */
export function uniqueLines(lines, count) {
  const text = textOf(lines)
  const isUnique = (/** @type {string} */ line) => line.length > 20 && text.indexOf(line) === text.lastIndexOf(line)
  /** @type {number[]} */
  const found = []
  for (let line = 0; found.length < count; line++) {
    line = Math.max(line, Math.floor((found.length * 0.8 * lines.length) / count))
    if (line >= lines.length) throw new Error(`there are under ${count} unique lines`)
    if (isUnique(lines[line])) found.push(line)
  }
  return found
}
