// Reads real code, changes it from outside, then edits a line by its old anchor.
// Each line is an object here, so its identity is known and every outcome can be judged.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { HOST_MODULES } from '../scripts/rig/install.mjs'
import { seeded } from '../scripts/rig/random.mjs'
import { headless } from './support/hosts.mjs'

const SEEDS = [1, 2]
const TRIALS = 80
const WINDOW = 120

// The pinned host's own code is a corpus that never changes.
const packages = join(HOST_MODULES, '.pnpm/node_modules/@deepseek-ai')
const corpus = readdirSync(packages).filter(name => name.startsWith('dsh-tool-')).toSorted()
  .map(name => readFileSync(join(packages, name, 'lib/index.js'), 'utf8').split('\n'))
  .filter(lines => lines.length > WINDOW && lines.every(line => line.length < 1000))

const newLine = text => ({ text })
const contentOf = lines => lines.map(line => `${line.text}\n`).join('')
const indented = line => (line.text ? newLine(`  ${line.text}`) : line)

const CHANGES = Object.entries({
  insert: (lines, at, count, below) => lines.splice(at, 0, ...Array.from({ length: count }, () => newLine(`added_${below(1e6)}()`))),
  remove: (lines, at, count) => lines.splice(at, count),
  rewrite: (lines, at) => lines.splice(at, 1, newLine(`${lines[at].text} // changed`)),
  indent: (lines, at, count) => lines.splice(at, count, ...lines.slice(at, at + count).map(indented)),
  duplicate: (lines, at, count, below) => lines.splice(below(lines.length), 0, ...lines.slice(at, at + count).map(line => newLine(line.text))),
})

for (const seed of SEEDS) {
  test(`with seed ${seed}, no edit lands on a wrong line and 97% of intact lines need no second read`, async t => {
    const { open } = await headless({ t })
    const below = seeded(seed)
    let intact = 0
    let landed = 0
    for (let trial = 0; trial < TRIALS; trial++) {
      const source = corpus[below(corpus.length)]
      const start = below(source.length - WINDOW)
      const lines = source.slice(start, start + WINDOW).map(newLine)
      const { file, at } = await open(contentOf(lines))
      const index = 20 + below(WINDOW - 40)
      const target = lines[index]
      const [kind, change] = CHANGES[below(CHANGES.length)]
      change(lines, index - 12 + below(16), 1 + below(8), below)
      file.put(contentOf(lines))
      if (below(2)) await file.read({ limit: 1 })

      const { isError } = await file.edit({ anchor: at[index + 1], new_string: 'EDITED' })
      if (lines.includes(target)) intact++
      if (!isError) {
        landed++
        target.text = 'EDITED'
      }
      const label = `trial ${trial}: ${kind} near line ${index + 1}`
      assert.ok(isError || lines.includes(target), label)
      assert.equal(file.text, contentOf(lines), label)
    }
    assert.ok(landed / intact >= 0.97, `${landed} of ${intact}`)
  })
}
