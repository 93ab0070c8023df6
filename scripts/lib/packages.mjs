import { mkdirSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { installOnce } from './install-once.mjs'
import { CACHE } from './paths.mjs'
import { npm } from './run.mjs'

/**
 * Installs packages that too few commands need for `devDependencies`, and returns a `require` for them.
 * @param {string} name
 * @param {Record<string, string>} dependencies
 */
export function packages(name, dependencies) {
  const folder = join(CACHE, name)
  const manifest = JSON.stringify({ private: true, dependencies })
  installOnce(folder, [manifest], () => {
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'package.json'), manifest)
    npm(['install', '--prefix', '.', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] })
  })
  return createRequire(join(folder, 'package.json'))
}
