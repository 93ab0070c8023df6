// Stages every package of a release, and publishes those that the registry does not have yet.
// Usage: node scripts/release-publish.mjs --tag vVERSION [--addons FOLDER] [-- NPM PUBLISH OPTIONS]
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { manifest, readManifest } from '../npm/cli/manifest.js'
import { spawnShim } from '../npm/cli/shim.js'
import { CACHE } from './lib/paths.mjs'
import { ADDONS } from './lib/platforms.mjs'
import { npm } from './lib/run.mjs'
import { stage } from './lib/stage.mjs'

const { values: { tag, addons }, positionals: publishOptions } = parseArgs({
  options: { tag: { type: 'string' }, addons: { type: 'string', default: ADDONS } },
  allowPositionals: true,
})
const { version } = manifest
if (tag !== `v${version}`) {
  console.error(`--tag must be v${version}, the version in package.json`)
  process.exit(2)
}

// Provenance is accepted only if a package names the repository that built it.
const { GITHUB_SERVER_URL, GITHUB_REPOSITORY } = process.env
const repositoryUrl = GITHUB_REPOSITORY && `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}`

for (const cwd of stage({ addons, output: join(CACHE, 'release'), repositoryUrl })) {
  const id = `${readManifest(cwd).name}@${version}`
  // A version cannot be published twice, so a run that failed half way would otherwise never finish.
  if (String(spawnShim('npm', ['view', id, 'version'], { cwd }).stdout).trim() === version) console.log(`${id} is already published`)
  else npm(['publish', '--loglevel=warn', '--tag', version.includes('-') ? 'next' : 'latest', ...publishOptions], { cwd })
}
