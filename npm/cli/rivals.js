// Other plugins that claim `read` or `edit`. Their source is searched, as booting the profile would run them all.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { manifest } from './manifest.js'

const HOST_PLUGIN = /^(@deepseek-ai\/|cordis:)/
const FILE_PLUGIN = /^(file:|\.|\/)/
const PACKAGE_NAME = /^(@[^/]+\/)?[^/]+/
const TOOL_NAME = /\bname["']?\s*:\s*["'`](read|edit)["'`]/g

/** @param {import('./profile.js').Profile} profile */
export async function findRivals(profile) {
  const names = (await profile.rows()).flatMap(({ name }) => (name && !HOST_PLUGIN.test(name) ? name : []))
  const plugins = new Set(names.map(name => (FILE_PLUGIN.test(name) ? name : name.match(PACKAGE_NAME)?.[0] ?? name)))
  plugins.delete(manifest.name)
  return [...plugins].flatMap(plugin => {
    const isFile = FILE_PLUGIN.test(plugin)
    const place = isFile ? fileURLToPath(new URL(plugin, pathToFileURL(`${profile.folder}/`))) : profile.packageFolder(plugin)
    if (!existsSync(place)) return []
    const sources = (isFile ? [place] : scriptsUnder(place)).map(path => readFileSync(path, 'utf8'))
    const tools = new Set(sources.flatMap(source => [...source.matchAll(TOOL_NAME)].map(([, tool]) => tool)))
    return tools.size > 0 ? { plugin, tools: [...tools].toSorted() } : []
  })
}

/** @type {(folder: string) => string[]} */
const scriptsUnder = folder =>
  readdirSync(folder, { withFileTypes: true }).flatMap(entry => {
    const path = join(folder, entry.name)
    if (entry.isDirectory()) return /^(\.|node_modules$|_*tests?_*$)/.test(entry.name) ? [] : scriptsUnder(path)
    return entry.isFile() && /\.[cm]?js$/.test(entry.name) ? path : []
  })
