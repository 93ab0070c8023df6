// `install` and `remove`: `dsh plugin`, and then a check of what it did.
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { dsh } from './dsh.js'
import { manifest, readManifest } from './manifest.js'
import { UsageError } from './usage-error.js'

/** @import { Command } from './main.js' */
/** @import { Profile } from './profile.js' */

const { name } = manifest

/** @type {Command} */
export function install(profile, spec = `${name}@${manifest.version}`) {
  if (!/^[^-]/.test(spec)) throw new UsageError(`"${spec}" is not a package, a path or a URL`)
  // pnpm runs in the profile's folder, and dsh anchors only paths that start with a dot.
  const isPath = /[\\/]|\.tgz$/.test(spec) && existsSync(spec)
  const restartNeeded = change(profile, ['add', isPath ? resolve(spec) : spec])
  if (!profile.listsBundle) throw new Error(`dsh added ${spec}, but profile ${profile.name} does not list the bundle ${name}`)
  const { version } = readManifest(profile.packageFolder(name))
  return {
    data: { profile: profile.name, installed: true, version, restartNeeded },
    lines: [`${name} ${version} is installed in profile ${profile.name}.`, advice(profile, restartNeeded)],
  }
}

/** @type {Command} */
export function remove(profile) {
  const restartNeeded = profile.hasDependency && change(profile, ['remove', name])
  if (profile.listsBundle) throw new Error(`${profile.folder}/package.json still lists ${name}; take it out of dsh.profile.bundles`)
  return {
    data: { profile: profile.name, installed: false, restartNeeded },
    lines: [`${name} is ${restartNeeded ? 'removed from' : 'not installed in'} profile ${profile.name}.`, advice(profile, restartNeeded)],
  }
}

/**
 * @param {Profile} profile
 * @param {string[]} args
 * @returns {boolean} Whether anything changed.
 */
function change(profile, args) {
  const before = profile.revision
  dsh(['plugin', `--profile=${profile.name}`, ...args], { live: true })
  return profile.revision !== before
}

/**
 * @param {Profile} profile
 * @param {boolean} restartNeeded
 */
const advice = (profile, restartNeeded) => (restartNeeded ? `Restart any dsh that is running profile ${profile.name}.` : 'Nothing changed.')
