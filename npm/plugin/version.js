/**
 * A file's version, as the host's local backend spells it.
 * @param {import('node:fs').BigIntStats} stats
 */
export const versionOf = ({ dev, ino, size, mtimeNs, ctimeNs }) => `${dev}:${ino}:${size}:${mtimeNs}:${ctimeNs}`
