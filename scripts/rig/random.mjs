/**
 * Whole numbers below a limit, the same for a seed on every run.
 * @param {number} state
 * @returns {(limit: number) => number}
 */
export function seeded(state) {
  return limit => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * limit)
  }
}
