/** The command line is at fault, not the machine. */
export class UsageError extends Error {}

/**
 * Profiles and presets become folders, so a name must not lead anywhere else.
 * @param {string} what
 * @param {string} name
 */
export function checkFolderName(what, name) {
  if (/^\.*$|[\\/:]/.test(name)) throw new UsageError(`"${name}" is not a ${what} name`)
}
