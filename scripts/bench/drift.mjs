// The drift trial on 10,000 rounds, for both tool sets.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { release } from '../lib/releases.mjs'
import { seeded } from '../rig/random.mjs'
import { sourceFiles, textOf } from './corpus.mjs'
import { formattedRound, rustfmt, scriptedRound } from './drift-rounds.mjs'
import { play } from './drift-trial.mjs'
import { prettier } from './libraries.mjs'
import { withSides } from './sides.mjs'
import { printTable } from './table.mjs'

/** A longer conversation would start the host's compaction. */
const ROUNDS_A_HOST = 125
const below = seeded(Number(process.env.BENCH_SEED ?? 1))
const pick = /** @type {<T>(values: T[]) => T} */ (values => values[below(values.length)])

/** @type {(folder: string, extension: string) => string[][]} */
const filesOf = (folder, extension) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(path => path.endsWith(extension)).toSorted()
    .map(path => readFileSync(join(folder, path), 'utf8').trimEnd().split('\n'))

/**
 * @param {string[][]} corpus
 * @param {(text: string) => Promise<string>} format
 */
async function formatterRound(corpus, format) {
  for (;;) {
    const before = pick(corpus.filter(lines => lines.length > 40 && lines.length < 250))
    const round = formattedRound(before, await format(textOf(before)).catch(() => ''), below)
    if (round) return round
  }
}

export default async function drift() {
  const [rust, python] = [filesOf(release('crates', 'tokio', '1.42.0'), '.rs'), filesOf(release('pypi', 'rich', '13.9.4'), '.py')]
  const eslint = filesOf(release('npm', 'eslint', '8.57.0'), '.js')
  const corpora = [sourceFiles(), rust, python]
  /** @type {[string, number, () => Promise<import('./drift-rounds.mjs').Round>][]} */
  const kinds = [
    ['1 outside change', 4000, async () => scriptedRound(pick(corpora), below, 1)],
    ['2 to 5 outside changes', 4000, async () => scriptedRound(pick(corpora), below, 2 + below(4))],
    ['Prettier', 1000, () => formatterRound(eslint, text => prettier(text, { tabWidth: pick([2, 4, 4]), printWidth: pick([60, 80, 120]), singleQuote: below(2) > 0 }))],
    ['rustfmt', 1000, () => formatterRound(rust, async text => rustfmt(text, `max_width=${pick([60, 80, 120])},tab_spaces=${pick([2, 4, 4])}`))],
  ]
  const rows = []
  for (const [name, count, next] of kinds) {
    /** @type {Awaited<ReturnType<typeof play>>[]} */
    const outcomes = [[], []]
    while (outcomes[0].length < count) {
      /** @type {import('./drift-rounds.mjs').Round[]} */
      const rounds = []
      while (rounds.length < ROUNDS_A_HOST) rounds.push(await next())
      await withSides(sides => Promise.all(sides.map(async (side, index) => outcomes[index].push(...(await play(side, rounds))))))
    }
    if (process.env.BENCH_VERBOSE) for (const wrong of outcomes[0].filter(outcome => outcome.isWrong)) console.error(JSON.stringify(wrong))
    const cells = outcomes.flatMap(side => {
      const tally = (/** @type {'isIntact' | 'isWrong' | 'isOnHeir' | 'isRecovered'} */ flag) => side.filter(outcome => outcome[flag]).length
      return [`${tally('isWrong')}${tally('isOnHeir') ? ` (${tally('isOnHeir')})` : ''}`, `${((100 * tally('isRecovered')) / tally('isIntact')).toFixed(1)}%`]
    })
    rows.push([name, count, ...cells])
  }
  printTable(['Between read and edit', 'Rounds', 'Wrong, ours', 'Recovered, ours', 'Wrong, built-in', 'Recovered, built-in'], rows)
}
