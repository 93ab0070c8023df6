// Real code for measurements: pinned releases from npm, PyPI and crates.io. Needs npm, pip, cargo and tar.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { join } from 'node:path'
import { CACHE } from './paths.mjs'
import { npm, run } from './run.mjs'

/** @type {Record<string, (name: string, version: string, cwd: string) => void>} */
const UNPACK = {
  npm(name, version, cwd) {
    npm(['pack', '--silent', `${name}@${version}`], { cwd, stdio: 'ignore' })
    run('tar', ['xzf', ...readdirSync(cwd), '--strip-components=1'], { cwd })
  },
  pypi(name, version, cwd) {
    run('pip', ['install', '-qq', '--no-deps', '--no-compile', '--only-binary=:all:', '--target=.', `${name}==${version}`], { cwd })
  },
  crates(name, version, cwd) {
    const home = process.env.CARGO_HOME ?? join(homedir(), '.cargo')
    run('cargo', ['info', '--quiet', `${name}@${version.split('+')[0]}`], { cwd: tmpdir(), stdio: 'ignore' })
    const caches = join(home, 'registry', 'cache')
    const archives = readdirSync(caches).map(registry => join(caches, registry, `${name}-${version}.crate`))
    run('tar', ['xzf', archives.find(existsSync) ?? archives[0], '--strip-components=1'], { cwd })
  },
}

/**
 * The folder of a release, downloaded the first time that it is asked for.
 * @param {string} registry
 * @param {string} name
 * @param {string} version
 */
export function release(registry, name, version) {
  const folder = join(CACHE, 'releases', `${name.replace('/', '-')}@${version}`)
  if (existsSync(folder)) return folder
  const partial = `${folder}.partial`
  rmSync(partial, { recursive: true, force: true })
  mkdirSync(partial, { recursive: true })
  UNPACK[registry](name, version, partial)
  renameSync(partial, folder)
  return folder
}

/**
 * The folders of each release and the next.
 * @param {Record<string, string[]>} releases By registry; each entry is a package, then its releases in order.
 */
export const releasePairs = releases =>
  Object.entries(releases).flatMap(([registry, entries]) =>
    entries.flatMap(entry => {
      const [name, ...versions] = entry.split(' ')
      const folders = versions.map(version => release(registry, name, version))
      return folders.slice(1).map((newer, index) => [folders[index], newer])
    }),
  )
