// Plays rounds of the drift trial: read, change the file from outside, then edit a line as it was read.
import { textOf } from './corpus.mjs'
import { anchorsIn } from './edits.mjs'

/** @import { Call } from '../rig/agent.mjs' */
/** @import { Round } from './drift-rounds.mjs' */

const MARK = 'EDITED'

/**
 * Quotes the line with as many whole lines around it as made it unique when it was read.
 * @param {Round} round
 */
function literal({ before, line }) {
  const text = textOf(before)
  for (let reach = 0; ; reach++) {
    const [above, below] = [before.slice(Math.max(0, line - Math.ceil(reach / 2)), line), before.slice(line + 1, line + 1 + (reach >> 1))]
    const [old_string, new_string] = [before[line], MARK].map(middle => textOf([...above, middle, ...below]))
    if (old_string.trim() && text.indexOf(old_string) === text.lastIndexOf(old_string)) return { old_string, new_string }
  }
}

/**
 * In every second round the agent happens to read the top of the file after the change.
 * @param {Pick<import('./sides.mjs').Side, 'agent' | 'isOurs' | 'put' | 'text'>} side
 * @param {Round[]} rounds
 */
export async function play(side, rounds) {
  const paths = rounds.map((_, index) => `round-${index}.txt`)
  rounds.forEach(({ before }, index) => side.put(paths[index], textOf(before)))
  const pages = await side.agent.callAll(paths.map(file_path => ['read', { file_path }]))
  rounds.forEach(({ after }, index) => side.put(paths[index], textOf(after)))
  await side.agent.callAll(paths.filter((_, index) => index % 2).map(file_path => ['read', { file_path, limit: 1 }]))
  /** @type {(round: Round, index: number) => Call} */
  const edit = (round, index) =>
    ['edit', { file_path: paths[index], ...(side.isOurs ? { anchor: anchorsIn(pages[index]).get(round.line), new_string: MARK } : literal(round)) }]
  const results = await side.agent.callAll(rounds.map(edit))
  return rounds.map((round, index) => {
    const { after, truth, heirs = [] } = round
    const left = side.text(paths[index])
    const expected = results[index].isError ? after : truth !== undefined && after.with(truth, MARK)
    const isWrong = !expected || left !== textOf(expected)
    const isOnHeir = heirs.some(heir => left === textOf(after.with(heir, MARK)))
    return { round, isIntact: truth !== undefined, isWrong, isOnHeir, isRecovered: !isWrong && !results[index].isError, left }
  })
}
