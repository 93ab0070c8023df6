/** The host folds its own blocks at this many lines. */
export const HOST_FOLD = 8

/**
 * Later hosts throw without these; the tested one ignores them and has fixed words.
 * @param {import('../types.js').Translate} t
 */
export function labelsOf(t) {
  const expand = (/** @type {number} */ count) => t('more', { count })
  const collapse = t('collapse')
  return { window: () => '', copy: t('copy'), copied: t('copied'), collapse, collapseAria: collapse, expand, expandAria: expand }
}
