// The host cuts the middle out of long results, and then summarises, when the context fills up.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { anchorsOf, numbered } from './support/file.mjs'
import { headless } from './support/hosts.mjs'

const crowded = { id: 'compaction-basic', config: { thresholdRatio: 0.02, retainRatio: 0.003 } }

/** Reads 1,000 lines, then other files until the conversation `hasLost` them. */
async function readAndLose(t, hasLost) {
  const { agent, create, open } = await headless({ t, patch: [crowded] })
  const { file, at } = await open(numbered(1000))
  assert.ok(at[500], 'the rows were cut at once')
  const holds = line => agent.transcript.some(message => message.includes(`${at[line]}|line ${line}\n`))
  for (let reads = 0; !hasLost(holds); reads++) {
    assert.ok(reads < 50, 'the host never cut the rows')
    await create(`filler ${reads} ${'word '.repeat(200)}\n`.repeat(7)).read()
  }
  return { file, at, holds }
}

test('pruned rows stop counting as shown inside a range, while their anchors and the other rows still work', async t => {
  const { file, at, holds } = await readAndLose(t, held => !held(500))
  assert.ok(holds(1), 'the result was summarised, not pruned')
  const [early, pruned] = await file.agent.callAll([
    file.editCall({ anchor: `${at[2]}-${at[9]}`, new_string: '' }),
    file.editCall({ anchor: `${at[500]}-${at[510]}`, new_string: '' }),
  ])
  assert.deepEqual([early.isError, pruned.code], [false, 'HASHLINE_RANGE_UNSEEN'])
  assert.equal(Object.keys(anchorsOf(pruned)).length, 15)
  const lines = numbered(1000).split('\n')
  await file.assertEdit({ anchor: `${at[500]}-${at[510]}`, new_string: '' }, lines.toSpliced(499, 11).toSpliced(1, 8).join('\n'))
})

test('after a summary an anchor still works, and the inside of a range has to be shown again', async t => {
  const { file, at } = await readAndLose(t, held => !held(1))
  await file.assertRefusal({ anchor: `${at[2]}-${at[9]}`, new_string: '' }, 'HASHLINE_RANGE_UNSEEN')
  await file.assertEdit({ anchor: at[700], new_string: 'x' }, numbered(1000).replace('line 700\n', 'x\n'))
})
