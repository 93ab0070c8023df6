// The stock diff card, for a client that does not load ours.

/**
 * The card shows every line of a side as removed or added, so it gets each run of changed rows and no context.
 * @param {string} path
 * @param {string} hunk
 */
function diffsOf(path, hunk) {
  return hunk.split(/(?:^|\n) [^\n]*/).filter(Boolean).map(run => {
    const side = (/** @type {string} */ signs) =>
      run.split('\n').filter(row => row && signs.includes(row[0])).map(row => row.slice(row.indexOf('|') + 1))
    const removed = side('-<')
    return { path, oldText: removed.length > 0 ? removed.join('\n') : null, newText: side('+>').join('\n') }
  })
}

/** @type {import('../types.js').Tool['presentResult']} */
export function presentDiff(_args, { isError, meta }) {
  /** @type {Array<{ path: string, hunks: string[] }> | undefined} */
  const files = meta?.files
  // A conversation from before the takeover holds the host's own `diffs`.
  const diffs = Array.isArray(files) ? files.flatMap(({ path, hunks }) => hunks.flatMap(hunk => diffsOf(path, hunk))) : meta?.diffs
  return isError || !diffs?.length ? undefined : { card: 'diff', title: `Edit ${diffs[0].path}`, diffs }
}
