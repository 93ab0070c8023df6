// Installs the pinned DSH host, Node and pnpm. Unlike the rest of the rig, this runs on Node 20.
import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { installOnce } from '../lib/install-once.mjs'
import { CACHE, ROOT } from '../lib/paths.mjs'
import { npm } from '../lib/run.mjs'

const PINS = join(ROOT, 'scripts/rig/pins')
const FOLDER = join(CACHE, 'host')

export const HOST_MODULES = join(FOLDER, 'node_modules')
export const NODE = join(HOST_MODULES, 'node/bin', process.platform === 'win32' ? 'node.exe' : 'node')
export const DSH = join(HOST_MODULES, '@deepseek-ai/dsh/lib/bin.js')

export function installHost() {
  installOnce(FOLDER, readdirSync(PINS).map(name => readFileSync(join(PINS, name))), () => {
    cpSync(PINS, FOLDER, { recursive: true })
    const { pnpm } = JSON.parse(readFileSync(join(PINS, 'package.json'), 'utf8')).dependencies
    // npm takes over a quarter of an hour to resolve the host's peer dependencies. `npm run` exports this
    // project's prefix, which the `node` package's own install must not inherit.
    const env = { ...process.env, npm_config_local_prefix: undefined }
    npm(['exec', '--yes', '--', `pnpm@${pnpm}`, 'install', '--frozen-lockfile', '--reporter=append-only', '--loglevel=error'], { cwd: FOLDER, env })
  })
}
