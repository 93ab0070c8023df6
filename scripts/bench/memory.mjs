// Memory over a long session, and against the size of a file.
import { sourceLines, textOf, uniqueLines } from './corpus.mjs'
import { anchorsIn, lineEdit } from './edits.mjs'
import { startSide, withSides } from './sides.mjs'
import { printTable } from './table.mjs'

const FILES = 1000
const PASSES = 10
const CALLS_IN_A_MESSAGE = 200

/**
 * @param {import('./sides.mjs').Side} side
 * @param {import('../rig/agent.mjs').Call[]} calls
 */
async function inMessages(side, calls) {
  const results = []
  for (let start = 0; start < calls.length; start += CALLS_IN_A_MESSAGE) results.push(...(await side.all(calls.slice(start, start + CALLS_IN_A_MESSAGE))))
  return results
}

async function longSession() {
  const source = sourceLines(300)
  const [start] = uniqueLines(source, 1)
  const targets = Array.from({ length: PASSES }, (_, pass) => `let variable_${pass}_ = ${pass}`)
  const paths = Array.from({ length: FILES }, (_, index) => `${index}.js`)
  const columns = await withSides(async sides => {
    const outcomes = []
    for (const side of sides) {
      for (const path of paths) side.put(path, textOf([`// ${path}`, ...source.toSpliced(start, 0, ...targets)]))
      const reads = await inMessages(side, paths.map(file_path => ['read', { file_path, offset: start + 2, limit: PASSES }]))
      const passes = []
      for (const [pass, text] of targets.entries()) {
        const edits = await inMessages(side, paths.map((path, index) => lineEdit(path, text, anchorsIn(reads[index]).get(start + 1 + pass))))
        passes.push(Math.min(...edits.map(edit => edit.rssMb)))
      }
      outcomes.push(passes)
    }
    return outcomes
  })
  const rows = [1, 3, 5, 7, 9].map(pass => [(pass + 1) * FILES, columns[0][pass], columns[1][pass]])
  printTable([`Edits of ${FILES.toLocaleString('en')} files`, 'Host with the plugin, MiB', 'Host without, MiB'], rows)
}

async function largeFiles() {
  const page = textOf(sourceLines(30_000))
  const rows = []
  for (const copies of [2, 20, 200]) {
    const side = await startSide('ours')
    side.put('small.txt', 'a\n')
    const idle = await side.call('read', { file_path: 'small.txt' })
    const content = Buffer.concat(Array(copies).fill(Buffer.from(page)))
    side.put('large.txt', content)
    const read = await side.call('read', { file_path: 'large.txt', offset: 100, limit: 1 })
    const edit = await side.call('edit', { file_path: 'large.txt', anchor: anchorsIn(read).get(99), new_string: 'changed' })
    await side.stop()
    rows.push([copies * 30_000, content.length / 2 ** 20, read.ms, edit.ms, edit.peakMb - idle.peakMb])
  }
  printTable(['Lines', 'File, MiB', 'First read, ms', 'First edit, ms', 'Peak memory added, MiB'], rows)
}

export default async function memory() {
  await longSession()
  await largeFiles()
}
