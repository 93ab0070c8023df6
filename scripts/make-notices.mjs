// Writes THIRD-PARTY-NOTICES.md: the crates that are linked into the addon on any target, and their licences.
// Usage: node scripts/make-notices.mjs [--check]
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { parseArgs } from 'node:util'
import { ROOT } from './lib/paths.mjs'
import { PLATFORMS } from './lib/platforms.mjs'
import { CAPTURED, run } from './lib/run.mjs'

/**
 * @typedef {object} Crate
 * @property {string} id
 * @property {string} name
 * @property {string} version
 * @property {string | null} source
 * @property {string | null} license
 * @property {string | null} repository
 * @property {string[]} authors
 * @property {string} manifest_path
 * @property {Array<{ kind: string[] }>} targets
 *
 * @typedef {{ id: string, deps: Array<{ pkg: string, dep_kinds: Array<{ kind: string | null }> }> }} Node
 */

const OUTPUT = join(ROOT, 'THIRD-PARTY-NOTICES.md')
const LICENCE_FILE = /^(licen[cs]e|copying|copyright|notice)/i
const NOT_LINKED = /(^|[\\/])(tests?|examples|benches|sqlcipher)[\\/]/

function linkedCrates() {
  const filters = PLATFORMS.flatMap(({ target }) => ['--filter-platform', target])
  /** @type {{ packages: Crate[], resolve: { root: string, nodes: Node[] } }} */
  const { packages, resolve } = JSON.parse(run('cargo', ['metadata', '--locked', '--format-version=1', ...filters], CAPTURED))
  const macros = new Set(packages.filter(({ targets }) => targets.some(({ kind }) => kind.includes('proc-macro'))).map(({ id }) => id))
  const linked = new Set([resolve.root])
  for (const id of linked) {
    for (const { pkg, dep_kinds: uses } of resolve.nodes.find(node => node.id === id)?.deps ?? []) {
      if (uses.some(({ kind }) => kind === null) && !macros.has(pkg)) linked.add(pkg)
    }
  }
  return packages.filter(({ id, source }) => source && linked.has(id))
}

/** @param {Crate} crate */
function licenceTexts(crate) {
  const folder = dirname(crate.manifest_path)
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter(name => LICENCE_FILE.test(basename(name)) && !NOT_LINKED.test(name) && statSync(join(folder, name)).isFile())
  // Where a crate offers the choice, it is used under MIT.
  const offersMit = names.some(name => /mit/i.test(name)) && /MIT( OR |\/)|( OR |\/)MIT/.test(crate.license ?? '')
  return names
    .filter(name => !(offersMit && /apache/i.test(name)))
    .toSorted()
    .map(name => readFileSync(join(folder, name), 'utf8').replaceAll(/[ \t\r]+$/gm, '').replace(/^\n+/, '').trimEnd())
}

const crates = linkedCrates()
/** @type {Map<string, { text: string, users: Set<string> }>} By the text without its layout. */
const licences = new Map()
/** @type {string[]} */
const textless = []
for (const crate of crates) {
  const texts = licenceTexts(crate)
  if (texts.length === 0) textless.push(`- ${crate.name} (${crate.license}), by ${crate.authors.join(', ').replaceAll(/ <.*?>/g, '') || 'its authors'}`)
  for (const text of texts) {
    const key = text.replaceAll(/\s+/g, ' ')
    licences.set(key, { text, users: new Set([...(licences.get(key)?.users ?? []), crate.name]) })
  }
}

const notices = `# Third-party notices

The native addon contains these Rust crates, the Rust standard library (MIT OR Apache-2.0) and SQLite (public domain).
\`node scripts/make-notices.mjs\` writes this file.

| Crate | Version | Licence | Source |
|---|---|---|---|
${crates.map(({ name, version, license, repository }) => `| ${name} | ${version} | ${license} | ${repository ?? ''} |`).join('\n')}

These crates name their licence and ship no copy of it. The terms of the MIT licence are in LICENSE.

${textless.join('\n')}

${[...licences.values()].map(({ text, users }) => `## ${[...users].join(', ')}\n\n\`\`\`\`text\n${text}\n\`\`\`\``).join('\n\n')}
`

if (!parseArgs({ options: { check: { type: 'boolean' } } }).values.check) writeFileSync(OUTPUT, notices)
else if (readFileSync(OUTPUT, 'utf8') !== notices) {
  console.error('THIRD-PARTY-NOTICES.md is out of date; run node scripts/make-notices.mjs')
  process.exit(1)
}
