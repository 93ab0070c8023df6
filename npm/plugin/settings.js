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

/** @typedef {{ initial: unknown, options?: string[], range?: { min: number, max: number } }} Field A switch has neither. */

/** @type {Record<keyof Settings, Field>} The web client draws its card from these. */
export const FIELDS = {
  enabled: { initial: true },
  replaceBuiltinEdit: { initial: true },
  anchorsOnly: { initial: false },
  anchorStyle: { initial: 'word', options: ['word', 'hex'] },
  hashLength: { initial: 4, range: { min: 2, max: 12 } },
  readLimit: { initial: 2000, range: { min: 1, max: 100_000 } },
  contextLines: { initial: 2, range: { min: 0, max: 100 } },
  zhPrompt: { initial: false },
  autoRead: { initial: true },
  historyDays: { initial: 7, range: { min: 1, max: 3650 } },
  shellGuard: { initial: 'off', options: ['off', 'edits', 'strict'] },
}

/**
 * @param {any} z The host's schemastery.
 * @returns {(values: unknown) => Settings} Fills in the defaults, and throws on an invalid value.
 */
export function settingsSchema(z) {
  /** @param {Field} field */
  const typeOf = ({ options, range }) => (options ? z.union(options) : range ? z.natural().min(range.min).max(range.max) : z.boolean())
  return z.object(Object.fromEntries(Object.entries(FIELDS).map(([key, field]) => [key, typeOf(field).default(field.initial)])))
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
