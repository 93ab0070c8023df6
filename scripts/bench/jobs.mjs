// Whole jobs, from the search to the last edit. Both sides must leave the same bytes.
import assert from 'node:assert/strict'
import { cpSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../lib/paths.mjs'
import { release } from '../lib/releases.mjs'
import { callText, promptText, TOKENIZERS } from './cost.mjs'
import { JOBS, LOCK } from './job-scripts.mjs'
import { prettier } from './libraries.mjs'
import { withSides } from './sides.mjs'
import { figure, printTable, ratio, sum } from './table.mjs'

/**
 * @param {import('./sides.mjs').Side} side
 * @param {import('./job-scripts.mjs').Job} job
 */
async function play(side, job) {
  cpSync(join(release('npm', 'eslint', '8.57.0'), 'lib'), join(side.cwd, 'lib'), { recursive: true })
  cpSync(join(ROOT, 'scripts/rig/pins', LOCK), join(side.cwd, LOCK))
  const [emitted, results] = /** @type {string[][]} */ ([[], []])
  await job[side.isOurs ? 'ours' : 'builtin']({
    async call(tool, args) {
      const text = (await side.call(tool, args)).text.replaceAll(side.cwd, '/work')
      emitted.push(callText([tool, args]))
      results.push(text)
      return text
    },
    format: async path => side.put(path, await prettier(side.text(path), { tabWidth: 4, printWidth: 120 })),
  })
  const paths = readdirSync(side.cwd, { recursive: true, encoding: 'utf8' }).filter(path => /\.(js|yaml)$/.test(path))
  return { emitted, results, prompt: promptText(side), files: paths.toSorted().map(side.text).join('\0') }
}

export default async function jobs() {
  /** @type {[string, Awaited<ReturnType<typeof play>>[][]][]} */
  const played = []
  for (const [name, job] of Object.entries(JOBS)) {
    const outcomes = await withSides(sides => Promise.all(sides.map(side => play(side, job))))
    assert.ok(outcomes[0].files === outcomes[1].files, `${name}: the two sides left different bytes`)
    if (process.env.BENCH_VERBOSE) for (const { emitted, results } of outcomes) console.error(emitted.map((call, index) => `${call}\n${results[index]}\n`).join('\n'))
    played.push([name, [outcomes]])
  }
  played.push(['All five', played.flatMap(([, outcomes]) => outcomes)])
  const { DeepSeek: count, o200k_base: other } = TOKENIZERS
  const rows = played.map(([name, outcomes]) => {
    /** @type {(measure: (outcome: (typeof outcomes)[0][0]) => number) => number[]} */
    const totals = measure => [0, 1].map(side => sum(outcomes.map(sides => measure(sides[side]))))
    const cell = (/** @type {number[]} */ [ours, builtin]) => `**${ratio(ours, builtin)}** (${figure(ours)} / ${figure(builtin)})`
    const [inOther, addedPrompt] = [totals(({ emitted, results }) => sum([...emitted, ...results].map(other))), outcomes[0].map(({ prompt }) => count(prompt))]
    const total = totals(({ emitted, results }) => sum([...emitted, ...results].map(count)))
    return [
      name,
      cell(totals(({ emitted }) => emitted.length)),
      cell(totals(({ emitted }) => sum(emitted.map(count)))),
      cell(total),
      ratio(inOther[0], inOther[1]),
      ratio(total[0] + addedPrompt[0] - addedPrompt[1], total[1]),
    ]
  })
  printTable(['Job', 'Calls', 'Emitted tokens', 'Calls and results', 'The same in o200k_base', 'With what we add to the prompt'], rows)
}
