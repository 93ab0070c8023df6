// A short run of the benchmark's drift trial, on the pinned host's own code.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { sourceFiles } from '../scripts/bench/corpus.mjs'
import { scriptedRound } from '../scripts/bench/drift-rounds.mjs'
import { play } from '../scripts/bench/drift-trial.mjs'
import { startSide } from '../scripts/bench/sides.mjs'
import { seeded } from '../scripts/rig/random.mjs'

for (const seed of [1, 2]) {
  test(`with seed ${seed}, no edit lands on a wrong line and 97% of intact lines need no second read`, async t => {
    const [side, below] = [await startSide('ours'), seeded(seed)]
    t.after(side.stop)
    const outcomes = await play(side, Array.from({ length: 200 }, () => scriptedRound(sourceFiles(), below, 1)))
    assert.deepEqual(outcomes.filter(outcome => outcome.isWrong), [])
    const [recovered, intact] = ['isRecovered', 'isIntact'].map(flag => outcomes.filter(outcome => outcome[flag]).length)
    assert.ok(recovered / intact >= 0.97, `${recovered} of ${intact}`)
  })
}
