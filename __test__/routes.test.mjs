// Each way of installing the plugin, into a fresh DSH home. slow/git-route.test.mjs has the git URL.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { copyFileSync, globSync, readdirSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { test } from 'node:test'
import { manifest, readManifest } from '../npm/cli/manifest.js'
import { DIST, ROOT } from '../scripts/lib/paths.mjs'
import { PLATFORMS } from '../scripts/lib/platforms.mjs'
import { bundlePath, makeHome } from '../scripts/rig/home.mjs'
import { scratch } from '../scripts/rig/scratch.mjs'
import { startRegistry } from './support/registry.mjs'
import { assertMainJob, installedStatus } from './support/routes.mjs'

const [localAddon] = globSync('npm/plugin/*.node', { cwd: ROOT })
const PUBLISH = join(ROOT, 'scripts/release-publish.mjs')

function unpack() {
  const cwd = scratch('unpacked')
  // GNU tar takes a Windows drive letter for a host name.
  copyFileSync(bundlePath(), join(cwd, 'bundle.tgz'))
  execFileSync('tar', ['xzf', 'bundle.tgz'], { cwd })
  return join(cwd, 'package')
}

for (const [route, spec] of [['the tarball', bundlePath], ['a linked folder', unpack], ['a copied folder', () => `file:${unpack()}`]]) {
  test(`${route} gives the tools and the command, with no build`, async t => {
    const home = makeHome({ plugins: [spec()] })
    assert.deepEqual(await assertMainJob(t, home), [])
    assert.equal(installedStatus(home).addon.origin, 'prebuilt')
  })
}

test('the one tarball holds source that cargo accepts, and needs no other package', () => {
  assert.equal(readdirSync(DIST).length, 1)
  const cwd = unpack()
  const { dependencies, optionalDependencies, scripts } = readManifest(cwd)
  assert.deepEqual([dependencies, optionalDependencies, scripts.prepare], [undefined, undefined, undefined])
  const members = folder => JSON.parse(execFileSync('cargo', ['metadata', '--no-deps', '--format-version=1'], { cwd: folder })).packages.map(({ name }) => name)
  assert.deepEqual(members(cwd), members(ROOT))
})

test('a published release installs by name, with the addon of this platform alone', async t => {
  const registry = await startRegistry(t)
  const addons = scratch('addons')
  // These stand for binaries that this machine must never be given.
  for (const { addon } of PLATFORMS) writeFileSync(join(addons, addon), 'for another platform')
  copyFileSync(join(ROOT, localAddon), join(addons, basename(localAddon)))
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_config_/i.test(name))
  const env = { ...Object.fromEntries(inherited), ...registry, GITHUB_SERVER_URL: 'https://git.example', GITHUB_REPOSITORY: 'owner/name' }
  const publish = () => execFileSync(process.execPath, [PUBLISH, '--tag', `v${manifest.version}`, '--addons', addons], { env, encoding: 'utf8', stdio: 'pipe' })
  publish()

  t.mock.property(process, 'env', env)
  const home = makeHome({ plugins: ['dsh-hashline'] })
  const modules = join(home, 'profiles/headless/node_modules')
  const installed = globSync('dsh-hashline*/**/*.node', { cwd: modules })
  assert.deepEqual(installed.map(path => basename(path)), [basename(localAddon)])
  const platformPackage = join(modules, dirname(installed[0]))
  assert.deepEqual(await assertMainJob(t, home), [])
  assert.equal(dirname(installedStatus(home).addon.path), platformPackage)

  for (const folder of [platformPackage, join(modules, 'dsh-hashline')]) {
    assert.equal(readManifest(folder).repository.url, 'git+https://git.example/owner/name.git')
    assert.equal(globSync(['LICENSE', 'THIRD-PARTY-NOTICES.md'], { cwd: folder }).length, 2)
  }
  assert.equal(publish().match(/already published/g).length, PLATFORMS.length + 1)
})

test('a release with a wrong tag or a missing addon is refused before anything is published', () => {
  const publish = tag => spawnSync(process.execPath, [PUBLISH, '--tag', tag, '--addons', scratch('none'), '--', '--dry-run'], { encoding: 'utf8' })
  assert.match(publish('v0.0.0').stderr, /--tag must be/)
  const { status, stderr } = publish(`v${manifest.version}`)
  assert.equal(status, 1)
  assert.match(stderr, /lacks hashline\.darwin-arm64\.node/)
})
