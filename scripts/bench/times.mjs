// A window read and a one-line edit, at four sizes.
import assert from 'node:assert/strict'
import { sourceLines, textOf, uniqueLines } from './corpus.mjs'
import { anchorsIn, changed, INSTRUMENTS, lineEdit } from './edits.mjs'
import { interleave, withSides } from './sides.mjs'
import { figure, median, printTable, ratio } from './table.mjs'

const SIZES = [300, 3000, 30_000, 300_000]
const ROUNDS = 41
const WINDOW = 100

export default async function times() {
  const [timeRows, stallRows] = /** @type {(string | number)[][][]} */ ([[], []])
  for (const size of SIZES) {
    const lines = sourceLines(size, Number(process.env.BENCH_SEED ?? 1))
    const targets = uniqueLines(lines, ROUNDS)
    const [ours, builtin] = await withSides(async sides => {
      for (const side of sides) for (const path of ['file.js', 'floor.js']) side.put(path, textOf(lines))
      const outcomes = await interleave(sides, ROUNDS, async (side, round) => {
        const line = targets[round]
        const read = await side.call('read', { file_path: 'file.js', offset: Math.max(1, line - WINDOW / 2), limit: WINDOW })
        const [edit] = await side.all([lineEdit('file.js', lines[line], anchorsIn(read).get(line))])
        return { read, edit, floor: await side.call('floor', { path: 'floor.js' }) }
      })
      const expected = textOf(lines.map((line, index) => (targets.includes(index) ? changed(line) : line)))
      for (const side of sides) assert.ok(side.text('file.js') === expected)
      return outcomes
    }, { ours: [INSTRUMENTS], builtin: [INSTRUMENTS] })

    /** @type {(rounds: typeof ours, call: 'read' | 'edit' | 'floor', measure?: 'ms' | 'stallMs') => number} */
    const middle = (rounds, call, measure = 'ms') => median(rounds.map(round => round[call][measure]))
    /** @type {(call: 'read' | 'edit') => string} */
    const compared = call => `**${ratio(middle(ours, call), middle(builtin, call))}** (${figure(middle(ours, call))} / ${figure(middle(builtin, call))} ms)`
    timeRows.push([size, compared('read'), compared('edit'), ratio(middle(builtin, 'floor'), middle(builtin, 'edit'))])
    stallRows.push([size, middle(ours, 'read', 'stallMs'), middle(ours, 'edit', 'stallMs'), middle(builtin, 'floor', 'stallMs'), middle(builtin, 'edit', 'stallMs')])
  }
  printTable(['Lines', `Read ${WINDOW} lines`, 'Edit a line', 'Floor for the edit'], timeRows)
  printTable(['Lines', 'Event loop held, ms: our read', 'Our edit', 'The floor', 'Built-in edit'], stallRows)
}
