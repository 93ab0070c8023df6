// A real npm registry on loopback. It has no uplink, so it serves only what a test publishes.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { installOnce } from '../../scripts/lib/install-once.mjs'
import { CACHE } from '../../scripts/lib/paths.mjs'
import { npm } from '../../scripts/lib/run.mjs'
import { scratch } from '../../scripts/rig/scratch.mjs'

const FOLDER = join(CACHE, 'registry')
const MANIFEST = JSON.stringify({ private: true, dependencies: { verdaccio: '6.10.4' } })
const SERVER = `
  const server = await require('verdaccio').runServer(process.argv[1])
  server.listen(0, '127.0.0.1', () => process.send(server.address().port))
  process.on('disconnect', () => process.exit())`

/** Resolves to the variables that point npm and pnpm at it, and at nothing of the user's. */
export async function startRegistry(t) {
  installOnce(FOLDER, [MANIFEST], () => {
    mkdirSync(FOLDER, { recursive: true })
    writeFileSync(join(FOLDER, 'package.json'), MANIFEST)
    npm(['install', '--prefix', FOLDER, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'])
  })
  const folder = scratch('registry')
  const config = join(folder, 'config.yaml')
  writeFileSync(config, JSON.stringify({
    storage: './storage',
    packages: { '**': { access: '$all', publish: '$all' } },
    web: { enable: false },
    max_body_size: '50mb',
    log: { type: 'stdout', level: 'fatal' },
  }))
  const server = spawn(process.execPath, ['-e', `(async () => {${SERVER}})()`, config], { cwd: FOLDER, stdio: ['ignore', 'ignore', 'inherit', 'ipc'] })
  t.after(() => server.kill())
  const [port] = await Promise.race([once(server, 'message'), once(server, 'exit').then(() => Promise.reject(new Error('verdaccio exited')))])

  const userconfig = join(folder, 'npmrc')
  // npm will not publish without a token, although this registry asks for none.
  writeFileSync(userconfig, `//127.0.0.1:${port}/:_authToken=unused\n`)
  return {
    npm_config_registry: `http://127.0.0.1:${port}/`,
    npm_config_userconfig: userconfig,
    npm_config_cache: join(folder, 'npm-cache'),
    npm_config_cache_dir: join(folder, 'pnpm-cache'),
  }
}
