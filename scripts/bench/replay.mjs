// Real changes between releases, made through both tool sets in their cheapest calls and checked byte for byte.
import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { releasePairs } from '../lib/releases.mjs'
import { callText, TOKENIZERS } from './cost.mjs'
import { anchorsIn } from './edits.mjs'
import { hunksOf } from './hunks.mjs'
import { withSides } from './sides.mjs'
import { builtinCalls, newText, ourCalls } from './spellings.mjs'
import { printTable, ratio, sum } from './table.mjs'

const RELEASES = {
  npm: ['eslint 8.55.0 8.56.0 8.57.0', 'express 4.18.2 4.19.2', 'commander 11.0.0 11.1.0 12.0.0', 'fastify 4.25.0 4.26.0 4.27.0', 'rxjs 7.8.0 7.8.1'],
  pypi: ['rich 13.6.0 13.7.0 13.8.0', 'flask 2.3.3 3.0.0 3.0.3', 'requests 2.31.0 2.32.3'],
  crates: ['tokio 1.36.0 1.37.0', 'serde_json 1.0.110 1.0.120', 'regex 1.10.0 1.10.6'],
}
const KINDS = { code: /\.([jt]s|py|rs|json|toml)$/, prose: /\.(md|rst)$/ }
const GENERATED = /(^|\/)(dist|build|[^/]*\.dist-info)\/|^\.cargo_vcs_info/
const FILES_A_PAIR = 40
const PAGE = 200

/** @param {string[]} folders */
function changesBetween([older, newer]) {
  const paths = readdirSync(newer, { recursive: true, encoding: 'utf8' }).map(path => path.replaceAll('\\', '/')).toSorted()
  const changes = paths.flatMap(file_path => {
    const kind = Object.entries(KINDS).find(([, pattern]) => pattern.test(file_path))?.[0]
    if (!kind || GENERATED.test(file_path) || !existsSync(join(older, file_path))) return []
    const texts = [older, newer].map(folder => readFileSync(join(folder, file_path), 'utf8'))
    // The built-in tools would not give the right bytes for the others.
    if (texts[0] === texts[1] || texts.some(text => !text.endsWith('\n') || /[\r\ufeff]|[^\n]{2000}/.test(text))) return []
    const [before, after] = texts.map(text => text.split(/(?<=\n)/))
    return [{ kind, file_path, before, after }]
  })
  return changes.filter((_, index) => index % Math.ceil(changes.length / FILES_A_PAIR) === 0).map(change => ({ ...change, hunks: hunksOf(change.before, change.after) }))
}

/** @param {import('./spellings.mjs').Change['quoting']} quoting */
async function replayAll(quoting) {
  /** @type {{ kind: string, hunks: number, typed: string[], sides: { calls: string[], results: string[] }[] }[]} */
  const replayed = []
  for (const pair of releasePairs(RELEASES)) {
    await withSides(async sides => {
      for (const found of changesBetween(pair)) {
        const change = { ...found, quoting }
        const { kind, file_path, before, after, hunks } = change
        const outcomes = []
        for (const side of sides) {
          side.put(file_path, before.join(''))
          const pages = await side.all(Array.from({ length: Math.ceil(before.length / PAGE) }, (_, page) => ['read', { file_path, offset: page * PAGE + 1, limit: PAGE }]))
          const calls = side.isOurs ? ourCalls(change, [...anchorsIn(...pages).values()]) : builtinCalls(change)
          const results = await side.all(calls)
          assert.ok(side.text(file_path) === after.join(''), `${side.isOurs ? 'our' : 'the built-in'} calls left other bytes in ${join(pair[1], file_path)}`)
          outcomes.push({ calls: calls.map(callText), results: results.map(({ text }) => text.replaceAll(side.cwd, '/work')) })
        }
        replayed.push({ kind, hunks: hunks.length, typed: newText(change), sides: outcomes })
      }
    })
  }
  return [...Object.keys(KINDS), 'all'].map(kind => {
    const files = replayed.filter(file => kind === 'all' || file.kind === kind)
    /** @type {(measure: (side: (typeof files)[0]['sides'][0]) => number) => string} */
    const compared = measure => ratio(sum(files.map(file => measure(file.sides[0]))), sum(files.map(file => measure(file.sides[1]))))
    const counters = Object.values(TOKENIZERS)
    return [
      `${quoting}, ${kind}`,
      files.length,
      sum(files.map(file => file.hunks)),
      counters.map(count => `**${compared(({ calls }) => sum(calls.map(count)))}**`).join(' / '),
      ratio(sum(files.flatMap(file => file.typed).map(counters[0])), sum(files.flatMap(file => file.sides[1].calls).map(counters[0]))),
      counters.map(count => compared(({ calls, results }) => sum([...calls, ...results].map(count)))).join(' / '),
      compared(({ calls }) => calls.length),
    ]
  })
}

export default async function replay() {
  const heads = ['Quoting, changes', 'Files', 'Hunks', `Arguments (${Object.keys(TOKENIZERS).join(' / ')})`, 'New text alone', 'Arguments and results', 'Calls']
  printTable(heads, [...(await replayAll('lines')), ...(await replayAll('words'))])
}
