// `guidance`: editable copies of the prompt sections, as the profile's agents get them.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { DATA_DIRECTORY } from '../core/home.js'
import { loadAddon } from '../plugin/addon.js'
import { guidancePath } from '../plugin/guidance.js'
import { GLOBAL_TOOLSET } from '../plugin/surface.js'
import { KINDS } from '../plugin/tools/index.js'
import { checkFolderName, UsageError } from './usage-error.js'

/** @type {import('./main.js').Command} */
export async function guidance(profile, preset) {
  if (preset === undefined) throw new UsageError('guidance needs a preset, such as "default" or "standard"')
  checkFolderName('preset', preset)
  const settings = await profile.settings()
  const { describeTools } = await loadAddon(DATA_DIRECTORY)
  const texts = describeTools({ settings, tools: settings.replaceBuiltinEdit ? undefined : GLOBAL_TOOLSET }, [])

  const files = KINDS.map(section => {
    const path = guidancePath(DATA_DIRECTORY, preset, section)
    return { section, path, written: createFile(path, `${texts[section].guidance}\n`) }
  })
  return {
    data: { preset, files },
    lines: [...files.map(({ path, written }) => `${written ? 'wrote' : 'kept '} ${path}`), 'An agent reads these files when it starts.'],
  }
}

/**
 * @param {string} path
 * @param {string} text
 * @returns {boolean} False if the file was already there.
 */
function createFile(path, text) {
  // The store shares this folder, and is for its owner alone.
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  try {
    writeFileSync(path, text, { flag: 'wx' })
    return true
  } catch (/** @type {any} */ error) {
    if (error.code === 'EEXIST') return false
    throw error
  }
}
