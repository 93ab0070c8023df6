// `status`: what the next boot of a profile would run with.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { DATA_DIRECTORY } from '../core/home.js'
import { loadPrebuilt } from '../plugin/addon.js'
import { builtPath } from '../plugin/source-build.js'
import { dsh } from './dsh.js'
import { manifest, readManifest } from './manifest.js'
import { findRivals } from './rivals.js'

/** @import { Profile } from './profile.js' */

const require = createRequire(import.meta.url)

/** @type {import('./main.js').Command} */
export async function status(profile) {
  const host = dsh(['--version'])
  const { version, addon, settings, rivals, problems } = await inspect(profile)
  const store = { path: DATA_DIRECTORY, bytes: storeBytes() }
  const active = problems.length === 0

  const facts = {
    host: [`dsh ${host}, profile ${profile.name}`],
    plugin: [`${manifest.name}${version ? ` ${version}` : ''}, ${active ? 'active' : 'off'}`],
    addon: addon ? [`${addon.path} (${addon.origin})`] : [],
    settings: Object.entries(settings ?? {}).map(([key, value]) => `${key}: ${value}`),
    store: [`${store.path} (${Math.ceil(store.bytes / 1024)} KiB)`],
    rivals: rivals?.length === 0 ? ['none'] : (rivals ?? []).map(({ plugin, tools }) => `${plugin} claims ${tools.join(' and ')}`),
    problems,
  }
  return {
    data: { host, profile: profile.name, active, version, addon, settings, store, rivals, problems },
    lines: Object.entries(facts).flatMap(([label, lines]) => lines.map((line, index) => (index === 0 ? label : '').padEnd(10) + line)),
    failed: !active,
  }
}

/**
 * Whatever cannot be learnt is `null`, and `problems` says why.
 * @param {Profile} profile
 */
async function inspect(profile) {
  /** @type {Set<string>} */
  const problems = new Set()
  /** @type {<T>(learn: () => T | Promise<T>) => Promise<T | null>} */
  const attempt = async learn => {
    if (!profile.listsBundle) return null
    try {
      return await learn()
    } catch (/** @type {any} */ error) {
      problems.add(error.message)
      return null
    }
  }
  const folder = profile.packageFolder(manifest.name)
  const version = await attempt(() => readManifest(folder).version)
  const addon = await attempt(() => inspectAddon(realpathSync(folder)))
  const rows = await attempt(() => profile.rows())
  const settings = rows && (await attempt(() => profile.settings()))
  const rivals = rows && (await attempt(() => findRivals(profile)))

  if (!profile.listsBundle) problems.add(`not installed; run dsh-hashline install --profile ${profile.name}`)
  if (rows?.every(({ name }) => name !== manifest.name)) problems.add("a patch file disables the plugin's row")
  if (settings?.enabled === false) problems.add('the setting "enabled" is false')
  return { version, addon, settings, rivals, problems: [...problems] }
}

/**
 * Loads the addon as the profile's copy of the package would, short of building it.
 * @param {string} folder
 */
function inspectAddon(folder) {
  const prebuilt = loadPrebuilt(folder)
  if (prebuilt) {
    const path = Object.keys(require.cache).find(file => file.endsWith('.node') && require.cache[file]?.exports === prebuilt)
    return { path, origin: 'prebuilt' }
  }
  const path = builtPath(folder, DATA_DIRECTORY)
  if (!existsSync(path)) throw new Error('there is no addon yet; the next boot builds one, if cargo is on PATH')
  require(path)
  return { path, origin: 'built from source' }
}

function storeBytes() {
  const names = existsSync(DATA_DIRECTORY) ? readdirSync(DATA_DIRECTORY).filter(name => name.includes('.sqlite')) : []
  // A running host can remove a side file at any moment.
  return names.reduce((sum, name) => sum + (statSync(join(DATA_DIRECTORY, name), { throwIfNoEntry: false })?.size ?? 0), 0)
}
