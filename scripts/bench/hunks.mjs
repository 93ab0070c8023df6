// A change of one file, cut into the smallest pieces that a call could address.
import { diffArrays } from './libraries.mjs'

/** @typedef {{ from: number, to: number, start: number, end: number }} Hunk The old lines from..to became the new lines start..end. */

/**
 * @param {string[]} before
 * @param {string[]} after
 */
export function hunksOf(before, after) {
  /** @type {Hunk[]} */
  const hunks = []
  let [to, end] = [0, 0]
  for (const { count, added, removed } of diffArrays(before, after)) {
    const [from, start] = [to, end]
    if (!added) to += count
    if (!removed) end += count
    const last = hunks.at(-1)
    if ((added || removed) && last?.to === from && last.end === start) Object.assign(last, { to, end })
    else if (added || removed) hunks.push({ from, to, start, end })
  }
  return hunks
}

/**
 * A hunk that keeps its number of lines may be cheaper line by line.
 * @param {Hunk} hunk
 * @returns {Hunk[]}
 */
export const piecesOf = ({ from, to, start, end }) =>
  (to - from === end - start
    ? Array.from({ length: to - from }, (_, at) => ({ from: from + at, to: from + at + 1, start: start + at, end: start + at + 1 }))
    : [{ from, to, start, end }])

/** How many pieces one call or item may span, besides a whole hunk, and how many unchanged lines between two. */
const [MOST_PIECES, WIDEST_GAP] = [8, 6]

/**
 * Joins neighbouring pieces wherever that costs less.
 * @template T
 * @param {Hunk[]} hunks
 * @param {(span: Hunk) => { cost: number, value: T } | undefined} spell The cheapest way to make one change.
 * @returns {{ cost: number, values: T[] }}
 */
export function cheapestGrouping(hunks, spell) {
  const pieces = hunks.flatMap(hunk => piecesOf(hunk).map(piece => ({ ...piece, hunk })))
  /** @type {{ cost: number, values: T[] }[]} The best for each number of leading pieces. */
  const best = [{ cost: 0, values: [] }]
  for (const [last, { to, end, hunk }] of pieces.entries()) {
    best.push({ cost: Infinity, values: [] })
    for (let first = last; first >= 0; first--) {
      const { from, start } = pieces[first]
      const isWholeHunks = from === pieces[first].hunk.from && to === hunk.to
      const spelled = last - first < MOST_PIECES || isWholeHunks ? spell({ from, to, start, end }) : undefined
      if (spelled && best[first].cost + spelled.cost < best[last + 1].cost) {
        best[last + 1] = { cost: best[first].cost + spelled.cost, values: [...best[first].values, spelled.value] }
      }
      if (first > 0 && (from - pieces[first - 1].to > WIDEST_GAP || (last - first >= MOST_PIECES && pieces[first - 1].hunk !== hunk))) break
    }
  }
  return best[pieces.length]
}
