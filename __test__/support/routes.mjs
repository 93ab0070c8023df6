// What every way of installing the plugin has to end in.
import assert from 'node:assert/strict'
import { join, sep } from 'node:path'
import { spawnShim } from '../../npm/cli/shim.js'
import { homeEnv } from '../../scripts/rig/home.mjs'
import { assertOk } from './file.mjs'
import { headless } from './hosts.mjs'
import { assertReplaced } from './surface.mjs'

/** Boots the home, then reads, edits by anchor and undoes. Resolves to what the host printed. */
export async function assertMainJob(t, home) {
  const { host, agent, open } = await headless({ t, home })
  assertReplaced(agent)
  const { file, at } = await open('one\ntwo\n')
  await file.assertEdit({ anchor: at[2], new_string: 'TWO' }, 'one\nTWO\n')
  assertOk(await agent.call('undo_edit', {}))
  assert.equal(file.text, 'one\ntwo\n')
  await host.stop()
  return host.log.filter(Boolean)
}

/** `status`, from the command that the install put in the profile. */
export function installedStatus(home) {
  const cwd = join(home, 'profiles/headless/node_modules/.bin')
  return JSON.parse(spawnShim(`.${sep}dsh-hashline`, ['status', '--profile=headless', '--json'], { cwd, env: homeEnv(home) }).stdout)
}
