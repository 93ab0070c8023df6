// What a DSH profile holds, learnt without booting it.
import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { DSH_HOME } from '../core/home.js'
import { NAMESPACE, settingsSchema } from '../plugin/settings.js'
import { dsh } from './dsh.js'
import { manifest, readManifest } from './manifest.js'
import { checkFolderName } from './usage-error.js'

/** @typedef {{ id?: string, name?: string, disabled?: boolean, group?: boolean, config?: any }} Row */

/** Only a running host can evaluate a `!!js` value, so it counts as unset. */
const JS_TAG = { tag: 'tag:yaml.org,2002:js', resolve: () => undefined }

/** @param {string} path */
const readIfPresent = path => (existsSync(path) ? readFileSync(path, 'utf8') : '')

/** @type {(rows: Row[]) => Row[]} */
const enabledRows = rows => rows.filter(row => !row.disabled).flatMap(row => (row.group ? enabledRows(row.config ?? []) : row))

export class Profile {
  /** @type {Row[] | undefined} */
  #rows

  /** @param {string} name */
  constructor(name) {
    checkFolderName('profile', name)
    this.name = name
    this.folder = join(DSH_HOME, 'profiles', name)
  }

  /** @param {string} name */
  packageFolder(name) {
    return join(this.folder, 'node_modules', name)
  }

  get #manifest() {
    return existsSync(join(this.folder, 'package.json')) ? readManifest(this.folder) : {}
  }

  get hasDependency() {
    return this.#manifest.dependencies?.[manifest.name] !== undefined
  }

  /** The host loads only the bundles that a profile lists, whatever is installed. */
  get listsBundle() {
    return this.#manifest.dsh?.profile?.bundles?.includes(manifest.name) === true
  }

  /** Differs whenever the next boot would load other packages. */
  get revision() {
    return `${this.listsBundle}\n${readIfPresent(join(this.folder, 'pnpm-lock.yaml'))}`
  }

  /** The plugins that a boot would start. */
  async rows() {
    if (!existsSync(this.folder)) throw new Error(`${DSH_HOME} has no profile ${this.name}; name one with --profile`)
    this.#rows ??= enabledRows(await this.#parseYaml(dsh([`--profile=${this.name}`, '--dump-config'])))
    return this.#rows
  }

  /** The host's layers: the defaults, the row's `config`, then settings.yaml. Throws if a value is invalid. */
  async settings() {
    const row = (await this.rows()).find(({ id }) => id === NAMESPACE)
    const { default: z } = await this.#hostModule('@deepseek-ai/schemastery')
    try {
      const stored = await this.#parseYaml(readIfPresent(join(DSH_HOME, 'settings.yaml')))
      return settingsSchema(z)({ ...row?.config, ...stored?.[NAMESPACE] })
    } catch (/** @type {any} */ cause) {
      throw new Error(`the settings are invalid: ${cause.message.split(':\n')[0]}`, { cause })
    }
  }

  /** @param {string} text */
  async #parseYaml(text) {
    return (await this.#hostModule('yaml')).parse(text, { customTags: [JS_TAG] })
  }

  /**
   * Dumping a profile links the host's packages where its plugins can reach them.
   * @param {string} name
   */
  #hostModule(name) {
    return import(pathToFileURL(createRequire(join(this.folder, 'package.json')).resolve(name)).href)
  }
}
