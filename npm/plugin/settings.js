// The user's settings: their schema, and their place in the host's layers.

/**
 * @typedef {object} Settings
 * @property {boolean} enabled
 * @property {boolean} replaceBuiltinEdit
 * @property {boolean} anchorsOnly
 * @property {'word' | 'hex'} anchorStyle
 * @property {number} hashLength
 * @property {number} readLimit
 * @property {number} contextLines
 * @property {boolean} zhPrompt
 * @property {boolean} autoRead
 * @property {number} historyDays
 * @property {'off' | 'edits' | 'strict'} shellGuard
 */

/** Both the settings namespace and the id of the plugin's patch row. */
export const NAMESPACE = 'hashline'

/**
 * @param {any} z The host's schemastery.
 * @returns {(values: unknown) => Settings} Fills in the defaults, and throws on an invalid value.
 */
export function settingsSchema(z) {
  /** @type {(min: number, max: number, initial: number) => unknown} */
  const count = (min, max, initial) => z.natural().min(min).max(max).default(initial)
  return z.object({
    enabled: z.boolean().default(true),
    replaceBuiltinEdit: z.boolean().default(true),
    anchorsOnly: z.boolean().default(false),
    anchorStyle: z.union(['word', 'hex']).default('word'),
    hashLength: count(2, 12, 4),
    readLimit: count(1, 100_000, 2000),
    contextLines: count(0, 100, 2),
    zhPrompt: z.boolean().default(false),
    autoRead: z.boolean().default(true),
    historyDays: count(1, 3650, 7),
    shellGuard: z.union(['off', 'edits', 'strict']).default('off'),
  })
}

/**
 * Throws if a stored value is invalid.
 * @param {import('./types.js').Context} ctx
 * @param {import('./host.js').Host} host
 * @param {Partial<Settings>} [base] The plugin row's `config`.
 */
export function registerSettings(ctx, host, base) {
  return ctx.settings.register(NAMESPACE, settingsSchema(host.schema), { base: base ?? {} })
}
