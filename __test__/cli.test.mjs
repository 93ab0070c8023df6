import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { copyFileSync, existsSync, globSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { manifest, readManifest } from '../npm/cli/manifest.js'
import { ROOT } from '../scripts/lib/paths.mjs'
import { bundlePath, homeEnv, makeHome } from '../scripts/rig/home.mjs'
import { HOST_MODULES } from '../scripts/rig/install.mjs'
import { scratch } from '../scripts/rig/scratch.mjs'
import { assertOk } from './support/file.mjs'
import { headless } from './support/hosts.mjs'
import { assertMainJob } from './support/routes.mjs'

function cli(home, args, { cwd = home, env } = {}) {
  const options = { cwd, encoding: 'utf8', env: { ...homeEnv(home), npm_config_store_dir: join(home, 'pnpm-store'), ...env } }
  return spawnSync(process.execPath, [join(ROOT, manifest.bin['dsh-hashline']), '--profile=headless', ...args], options)
}

/** The JSON outcome, with the exit code as `exit`. */
function ask(home, args, options) {
  const { status, stdout } = cli(home, [...args, '--json'], options)
  return { exit: status, ...JSON.parse(stdout) }
}

const put = (folder, name, content) => writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content))
const patch = (home, rows) => put(home, 'profiles/headless/cordis.patch.yml', rows)

function otherPlugin(name, source) {
  const folder = scratch('plugin')
  put(folder, 'package.json', { name, version: '1.0.0', type: 'module', dsh: { bundle: { patch: './patch.yml' } } })
  put(folder, 'patch.yml', [{ insert: [{ id: name, name }] }])
  put(folder, 'index.js', source)
  return folder
}

describe('arguments', () => {
  const home = scratch('home')

  test('help names every command, and --version is the version', () => {
    const { status, stdout } = cli(home, ['--help'])
    assert.equal(status, 0)
    for (const command of ['install', 'remove', 'status', 'guidance', 'history']) assert.match(stdout, new RegExp(`^  ${command}`, 'm'))
    assert.equal(cli(home, ['--version']).stdout.trim(), manifest.version)
  })

  for (const [args, complaint] of [
    [[], /command is needed/],
    [['constructor'], /unknown command/],
    [['status', '--loud'], /--loud/],
    [['status', 'extra'], /unexpected argument "extra"/],
    [['status', '--limit=3'], /only history/],
    [['status', '--profile=../web'], /not a profile name/],
    [['install', ''], /not a package/],
    [['guidance'], /needs a preset/],
    [['guidance', '..'], /not a preset name/],
    [['history', '--limit=0'], /--limit must be/],
  ]) {
    test(`${JSON.stringify(args)} exits with 2 and says why`, () => {
      const { exit, error } = ask(home, args)
      assert.equal(exit, 2)
      assert.match(error, complaint)
    })
  }

  test('a profile that does not exist is reported, not created', () => {
    const { exit, error } = ask(home, ['history'])
    assert.equal(exit, 1)
    assert.match(error, /has no profile headless/)
    assert.ok(!existsSync(join(home, 'profiles')))
  })

  test('with no dsh on PATH it fails on standard error', () => {
    const { status, stdout, stderr } = cli(home, ['status'], { env: { PATH: home } })
    assert.deepEqual([status, stdout], [1, ''])
    assert.match(stderr, /^dsh-hashline: .*dsh/)
  })
})

describe('install and remove', () => {
  test('each says whether a restart is needed, and status follows', async t => {
    const home = scratch('home')
    assert.match(ask(home, ['status']).problems[0], /not installed/)
    copyFileSync(bundlePath(), join(home, 'bundle.tgz'))
    const installed = { exit: 0, profile: 'headless', installed: true, version: manifest.version }
    assert.deepEqual(ask(home, ['install', 'bundle.tgz']), { ...installed, restartNeeded: true })
    assert.deepEqual(ask(home, ['install', 'bundle.tgz']), { ...installed, restartNeeded: false })
    await assertMainJob(t, home)

    assert.match(cli(home, ['remove']).stdout, /removed from profile headless.\nRestart/)
    assert.deepEqual(ask(home, ['remove']), { exit: 0, profile: 'headless', installed: false, restartNeeded: false })
    assert.equal(ask(home, ['status']).exit, 1)
  })

  test('install fails if dsh does, or if the bundle is not listed afterwards', () => {
    const home = scratch('home')
    const failed = ask(home, ['install', './absent.tgz'])
    const wrong = ask(home, ['install', otherPlugin('something-else', '')])
    assert.deepEqual([failed.exit, wrong.exit], [1, 1])
    assert.match(failed.error, /exit code/)
    assert.match(wrong.error, /does not list the bundle/)
  })
})

describe('status', () => {
  test('it shows the host, the addon, the layered settings and the store', async t => {
    const home = makeHome()
    assert.equal(ask(home, ['status']).store.bytes, 0)
    await assertMainJob(t, home)
    patch(home, [{ id: 'hashline', config: { readLimit: 50, contextLines: 5 } }])
    put(home, 'settings.yaml', 'hashline:\n  contextLines: 9\n')

    const { exit, host, addon, settings, store, rivals } = ask(home, ['status'])
    assert.equal(exit, 0)
    assert.equal(host, readManifest(join(HOST_MODULES, '@deepseek-ai/dsh')).version)
    assert.ok(addon.path.startsWith(home) && existsSync(addon.path), addon.path)
    assert.deepEqual([settings.readLimit, settings.contextLines, settings.historyDays], [50, 9, 7])
    assert.ok(store.bytes > 0 && existsSync(join(store.path, 'history.sqlite')))
    assert.deepEqual(rivals, [])
    assert.match(cli(home, ['status']).stdout, /^plugin +dsh-hashline .*, active$/m)
  })

  test('it names the plugins that claim read or edit, unless they are disabled', () => {
    const source = readFileSync(join(ROOT, '__test__/fixtures/own-edit-tool.mjs'), 'utf8')
    const home = makeHome({ plugins: [bundlePath(), otherPlugin('rival', source), otherPlugin('bystander', "export const name = 'editor'")] })
    assert.deepEqual(ask(home, ['status']).rivals, [{ plugin: 'rival', tools: ['edit'] }])
    patch(home, [{ id: 'rival', disabled: true }])
    assert.deepEqual(ask(home, ['status']).rivals, [])
  })

  const addonIn = home => join(home, globSync('profiles/headless/node_modules/dsh-hashline/**/*.node', { cwd: home })[0])
  for (const [fault, spoil, problem] of [
    ['a disabled row', home => patch(home, [{ id: 'hashline', disabled: true }]), /disables/],
    ['enabled: false', home => put(home, 'settings.yaml', { hashline: { enabled: false } }), /"enabled" is false/],
    ['a bad setting', home => put(home, 'settings.yaml', { hashline: { anchorStyle: 'runes' } }), /anchorStyle/],
    ['a missing addon', home => rmSync(addonIn(home)), /no addon yet/],
    ['a damaged addon', home => writeFileSync(addonIn(home), 'not a library'), /does not load/],
  ]) {
    test(`it exits with 1 for ${fault}`, () => {
      const home = makeHome()
      spoil(home)
      const { exit, active, problems } = ask(home, ['status'])
      assert.deepEqual([exit, active, problems.length], [1, false, 1])
      assert.match(problems[0], problem)
    })
  }
})

describe('guidance', () => {
  test('an edited copy reaches the prompt, and is never overwritten', async t => {
    const home = makeHome()
    const { files } = ask(home, ['guidance', 'default'])
    assert.deepEqual(files.map(({ section, written }) => [section, written]), [['read', true], ['edit', true], ['grep', true], ['undo', true]])
    writeFileSync(files[1].path, 'Edit with care.')
    rmSync(files[2].path)
    assert.deepEqual(ask(home, ['guidance', 'default']).files.map(({ written }) => written), [false, false, true, false])
    const { agent } = await headless({ t, home })
    assert.ok(agent.systemPrompt.includes('Edit with care.'))
  })

  for (const settings of [{}, { zhPrompt: true, replaceBuiltinEdit: false }]) {
    test(`with ${JSON.stringify(settings)} the copies are what an agent is told`, async t => {
      const home = makeHome()
      put(home, 'settings.yaml', { hashline: settings })
      const { agent } = await headless({ t, home })
      for (const { path } of ask(home, ['guidance', 'standard']).files) assert.ok(agent.systemPrompt.includes(readFileSync(path, 'utf8').trim()), path)
    })
  }
})

test('history lists what a running host could undo, for all files or for one by any name', async t => {
  const home = makeHome()
  assert.equal(cli(home, ['history']).stdout, 'Nothing to undo.\n')
  const { agent, cwd, open } = await headless({ t, home })
  const opened = [await open('a\n'), await open('b\n')]
  for (const { file, at } of opened) await file.assertEdit({ anchor: at[1], new_string: 'new' }, 'new\n')
  const [first, second] = opened.map(({ file }) => file)
  const link = join(scratch('link'), 'work')
  symlinkSync(cwd, link, 'junction')
  const listed = (...args) => ask(home, ['history', ...args], { cwd }).calls.flatMap(call => call.files)

  assert.deepEqual(listed(), [second.disk, first.disk])
  assert.deepEqual(listed('--limit=1'), [second.disk])
  assert.deepEqual(listed(first.path), [first.disk])
  assertOk(await agent.call('undo_edit', {}))
  assert.deepEqual(listed(), [first.disk])
  rmSync(first.disk)
  assert.deepEqual(listed(join(link, first.path)), [first.disk])
  assert.match(cli(home, ['history']).stdout, new RegExp(`Z  edit  ${agent.id}\n  .*file.txt\n$`))
})
