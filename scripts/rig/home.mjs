// Throwaway DSH homes, and the environment that confines a host to one.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { DIST } from '../lib/paths.mjs'
import { DSH, HOST_MODULES, NODE } from './install.mjs'
import { scratch } from './scratch.mjs'

/** The tarball that `npm run bundle` left. */
export function bundlePath() {
  const [tarball] = existsSync(DIST) ? readdirSync(DIST) : []
  if (!tarball) throw new Error('dist/ is empty; run npm run bundle')
  return join(DIST, tarball)
}

/**
 * This process's environment without the user's own DSH settings and keys, and with the pinned Node and pnpm first.
 * @param {string} home
 * @returns {NodeJS.ProcessEnv}
 */
export function homeEnv(home) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(DSH_|DEEPSEEK_|NODE_TEST_|PATH$)/i.test(name))
  return {
    ...Object.fromEntries(inherited),
    PATH: [dirname(NODE), join(HOST_MODULES, '.bin'), process.env.PATH].join(delimiter),
    DSH_HOME: home,
    DSH_TELEMETRY_DISABLED: '1',
  }
}

/**
 * A new DSH home whose profile has `plugins` installed by `dsh plugin add`. With none, the host has only its own tools.
 * @param {{ profile?: 'headless' | 'web', plugins?: string[] }} [options]
 */
export function makeHome({ profile = 'headless', plugins = [bundlePath()] } = {}) {
  const home = scratch('home')
  const env = { ...homeEnv(home), npm_config_store_dir: join(home, 'pnpm-store'), npm_config_update_notifier: 'false' }
  for (const plugin of plugins) {
    execFileSync(NODE, [DSH, 'plugin', '--profile', profile, 'add', plugin], { env, stdio: 'pipe', encoding: 'utf8' })
  }
  return home
}
