// The cheapest correct calls that each tool set has for a change of one file. Both may use `write`, and both quote
// the least that is unique.
import { callText, TOKENIZERS } from './cost.mjs'
import { cheapestGrouping, piecesOf } from './hunks.mjs'

/** @import { Call } from '../rig/agent.mjs' */
/** @import { Hunk } from './hunks.mjs' */
/**
 * @typedef {object} Change
 * @property {string} file_path
 * @property {string[]} before Lines with their endings.
 * @property {string[]} after
 * @property {Hunk[]} hunks
 * @property {keyof typeof QUOTING} quoting
 */

/** What a quotation is made of: any words, which is the least that a model could send, or whole lines. */
const QUOTING = { words: /[\p{L}\p{N}_]+|[ \t]+|[^]/gu, lines: /[^\n]+|\n/g }

const count = TOKENIZERS.o200k_base
/** How many words of context are tried on each side. */
const REACHES = [0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256, 512]

/**
 * @template T
 * @param {T[]} values
 * @param {(value: T) => number} costOf
 */
const cheapest = (values, costOf) => values.map(value => ({ cost: costOf(value), value })).toSorted((one, other) => one.cost - other.cost).at(0)

/**
 * The shortest quotation that turns `old` into `fresh` and is unique between `above` and `below`.
 * @param {[above: string, old: string, fresh: string, below: string]} texts
 * @param {Change['quoting']} quoting
 */
function quotation([above, old, fresh, below], quoting) {
  const words = (/** @type {string} */ text) => text.match(QUOTING[quoting]) ?? []
  const [oldWords, freshWords] = [words(old), words(fresh)]
  const most = Math.min(oldWords.length, freshWords.length)
  let [head, tail] = [0, 0]
  while (head < most && oldWords[head] === freshWords[head]) head++
  while (head + tail < most && oldWords.at(-1 - tail) === freshWords.at(-1 - tail)) tail++
  const left = [...words(above.slice(-3000)), ...oldWords.slice(0, head)]
  const right = [...oldWords.slice(oldWords.length - tail), ...words(below.slice(0, 3000))]
  const [gone, come] = [oldWords, freshWords].map(all => all.slice(head, all.length - tail).join(''))
  const text = above + old + below
  const found = REACHES.flatMap(back => {
    const lead = left.slice(Math.max(0, left.length - back)).join('')
    const isUnique = (/** @type {string} */ quoted) => quoted !== '' && text.indexOf(quoted) === text.lastIndexOf(quoted)
    const trail = REACHES.values().map(ahead => right.slice(0, ahead).join('')).find(after => isUnique(lead + gone + after))
    return trail === undefined ? [] : [{ lead, trail }]
  })
  const context = cheapest(found, ({ lead, trail }) => count(JSON.stringify(lead + trail)))?.value
  return context && [gone, come].map(middle => context.lead + middle + context.trail)
}

/**
 * Calls go from the top down, so the text above has its changes already.
 * @param {Change} change
 * @param {Hunk} span
 * @returns {Call[]}
 */
function literalCall({ file_path, before, after, quoting }, { from, to, start, end }) {
  const quoted = quotation([after.slice(0, start).join(''), before.slice(from, to).join(''), after.slice(start, end).join(''), before.slice(to).join('')], quoting)
  return quoted ? [['edit', { file_path, old_string: quoted[0], new_string: quoted[1] }]] : []
}

/**
 * @param {Change} change
 * @param {string[]} anchors
 * @param {Hunk} span
 * @returns {Record<string, unknown>[]} Each is one way to make the change.
 */
function items({ before, after, quoting }, anchors, { from, to, start, end }) {
  const [old, fresh] = [before.slice(from, to).join(''), after.slice(start, end).join('')]
  const new_text = fresh.endsWith('\n\n') || fresh === '\n' ? fresh : fresh.slice(0, -1)
  if (from === to) return [from === 0 ? { op: 'insert_before', anchor: 'start', new_text } : { op: 'insert_after', anchor: anchors[from - 1], new_text }]
  const anchor = to - from === 1 ? anchors[from] : `${anchors[from]}-${anchors[to - 1]}`
  if (start === end) return [{ op: 'delete', anchor }]
  const quoted = quotation(['', old, fresh, ''], quoting)
  return [
    { op: to - from === 1 ? 'set_line' : 'replace_lines', anchor, new_text },
    ...(quoted ? [{ op: 'replace_within', anchor, old_text: quoted[0], new_text: quoted[1] }] : []),
  ]
}

/**
 * @param {Change} change
 * @param {Call[][]} plans
 */
function orWrite({ file_path, after }, plans) {
  /** @type {Call[]} */
  const write = [['write', { file_path, content: after.join('') }]]
  return cheapest([write, ...plans.filter(calls => calls.length > 0)], calls => count(calls.map(callText).join('')))?.value ?? write
}

const callCost = (/** @type {Call} */ call) => count(callText(call))

/**
 * The new text alone, without the fields around it.
 * @param {Change} change
 */
export const newText = ({ before, after, hunks, quoting }) => hunks.flatMap(piecesOf).map(({ from, to, start, end }) => {
  const fresh = after.slice(start, end).join('')
  return JSON.stringify(quotation(['', before.slice(from, to).join(''), fresh, ''], quoting)?.[1] ?? fresh).slice(1, -1)
})

/** @param {Change} change */
export const builtinCalls = change => orWrite(change, [cheapestGrouping(change.hunks, span => cheapest(literalCall(change, span), callCost)).values])

/**
 * `move`, `copy`, `indent` and `block` are not tried, so this is an upper bound.
 * @param {Change} change
 * @param {string[]} anchors
 */
export function ourCalls(change, anchors) {
  const { file_path, hunks } = change
  /** @type {(item: Record<string, unknown>) => Call[]} */
  const shortForm = ({ op, anchor, old_text: old_string, new_text: new_string = '' }) =>
    (String(op).startsWith('insert') ? [] : [['edit', { file_path, anchor, old_string, new_string }]])
  const singly = cheapestGrouping(hunks, span => cheapest([...literalCall(change, span), ...items(change, anchors, span).flatMap(shortForm)], callCost))
  const batch = cheapestGrouping(hunks, span => cheapest(items(change, anchors, span), item => count(JSON.stringify(item))))
  return orWrite(change, [singly.values, [['edit', { file_path, edits: batch.values }]]])
}
