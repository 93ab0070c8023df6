// Replays real release diffs through the syntax check and prints the table of docs/syntax.md. Needs npm, pip and tar.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { join } from 'node:path'
import { CACHE } from './lib/paths.mjs'
import { npm, run } from './lib/run.mjs'

/** Each entry is a package, then its releases in order. */
const RELEASES = {
  npm: [
    'rxjs 7.0.0 7.5.0 7.8.1',
    '@tanstack/query-core 5.0.0 5.40.0 5.80.0',
    '@trpc/server 10.45.0 11.0.0 11.4.0',
    'react-native-paper 5.0.0 5.8.0 5.12.0',
    'eslint 8.40.0 8.57.0 9.10.0',
    'cordova-android 9.0.0 10.0.0 12.0.0 13.0.0',
    'node-addon-api 5.0.0 7.0.0 8.2.0',
    'react-native-screens 3.20.0 3.34.0 4.4.0',
  ],
  pypi: ['rich 12.0.0 13.0.0 13.9.4', 'flask 2.0.0 2.3.0 3.1.0', 'pydantic 2.0 2.5.0 2.10.0', 'pybind11 2.10.0 2.12.0 2.13.6'],
  crates: [
    'tokio 1.30.0 1.36.0 1.42.0',
    'clap_builder 4.3.0 4.5.0 4.5.20',
    'libgit2-sys 0.15.2+1.6.4 0.16.2+1.7.2 0.17.0+1.8.1',
    'boring-sys 4.19.0 5.7.2',
  ],
}

/** @type {Record<string, (name: string, version: string, cwd: string) => void>} */
const UNPACK = {
  npm(name, version, cwd) {
    npm(['pack', '--silent', `${name}@${version}`], { cwd, stdio: 'ignore' })
    run('tar', ['xzf', ...readdirSync(cwd), '--strip-components=1'], { cwd })
  },
  pypi(name, version, cwd) {
    run('pip', ['install', '--quiet', '--no-deps', '--no-compile', '--only-binary=:all:', '--target=.', `${name}==${version}`], { cwd })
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
 * @param {string} registry
 * @param {string} name
 * @param {string} version
 */
function release(registry, name, version) {
  const folder = join(CACHE, 'releases', `${name.replace('/', '-')}@${version}`)
  if (existsSync(folder)) return folder
  const partial = `${folder}.partial`
  rmSync(partial, { recursive: true, force: true })
  mkdirSync(partial, { recursive: true })
  UNPACK[registry](name, version, partial)
  renameSync(partial, folder)
  return folder
}

const pairs = Object.entries(RELEASES).flatMap(([registry, packages]) =>
  packages.flatMap(entry => {
    const [name, ...versions] = entry.split(' ')
    const folders = versions.map(version => release(registry, name, version))
    return folders.slice(1).flatMap((newer, index) => [folders[index], newer])
  }),
)
run('cargo', ['run', '--quiet', '--release', '-p', 'hashline-syntax', '--example', 'replay', '--', ...pairs])
