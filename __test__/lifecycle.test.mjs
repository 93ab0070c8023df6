import assert from 'node:assert/strict'
import { globSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { test } from 'node:test'
import { makeHome } from '../scripts/rig/home.mjs'
import { scratch } from '../scripts/rig/scratch.mjs'
import { assertOk } from './support/file.mjs'
import { headless, settings } from './support/hosts.mjs'
import { assertReplaced, isAnchored, stockSurface, surfaceOf } from './support/surface.mjs'
import { until } from './support/until.mjs'

const cwd = scratch('work')
const stock = await stockSurface(cwd)
const pathWithoutCargo = process.env.PATH.split(delimiter).filter(folder => globSync('cargo{,.exe}', { cwd: folder }).length === 0).join(delimiter)

function addonIn(home) {
  const addons = globSync('profiles/headless/node_modules/dsh-hashline/**/*.node', { cwd: home })
  assert.equal(addons.length, 1)
  return join(home, addons[0])
}

async function assertStock({ agent, create }) {
  assert.deepEqual(surfaceOf(agent), stock)
  const file = create('a\n')
  assert.match(assertOk(await file.read()).text, /^1: a$/m)
  await file.assertEdit({ old_string: 'a', new_string: 'b' }, 'b\n')
}

test('with enabled off, the host is as if the plugin were not installed', async t => {
  await assertStock(await headless({ t, cwd, patch: [settings({ enabled: false })] }))
})

test('unloading leaves nothing on a running agent, and loading again reaches it', async t => {
  const home = makeHome()
  const running = await headless({ t, home, cwd })
  const { agent } = running
  assertReplaced(agent)

  async function setDisabled(disabled) {
    await until(async () => {
      // Written on every attempt, as the host starts to watch this file some time after its first request.
      writeFileSync(join(home, 'profiles/headless/cordis.patch.yml'), JSON.stringify([{ id: 'hashline', disabled }]))
      await agent.call('job_list', {})
      return isAnchored(agent) !== disabled
    })
    await agent.call('job_list', {})
  }

  await setDisabled(true)
  await assertStock(running)
  await setDisabled(false)
  assertReplaced(agent)
  const { file, at } = await running.open('a\n')
  await file.assertEdit({ anchor: at[1], new_string: 'A' }, 'A\n')
})

for (const [fault, spoil, mention, env] of [
  ['a bad stored setting', home => writeFileSync(join(home, 'settings.yaml'), 'hashline:\n  anchorStyle: runes\n'), /anchorStyle/],
  ['a missing addon with no cargo', home => rmSync(addonIn(home)), /no prebuilt addon.*install Rust/, { PATH: pathWithoutCargo }],
  ['a damaged addon', home => writeFileSync(addonIn(home), 'not a library'), /addon/],
]) {
  test(`${fault} gives one log line, and the host boots with its own tools`, async t => {
    const home = makeHome()
    spoil(home)
    const running = await headless({ t, home, cwd, env })
    await assertStock(running)
    await running.host.stop()
    const lines = running.host.log.filter(Boolean)
    assert.equal(lines.length, 1, `the host printed:\n${lines.join('\n')}`)
    assert.match(lines[0], /^dsh-hashline:/)
    assert.match(lines[0], mention)
  })
}
