import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { globSync } from 'node:fs'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { ROOT } from '../../scripts/lib/paths.mjs'
import { makeHome } from '../../scripts/rig/home.mjs'
import { launch } from '../../scripts/rig/launch.mjs'
import { scratch } from '../../scripts/rig/scratch.mjs'
import { assertMainJob, installedStatus } from '../support/routes.mjs'

/** The rig gives up on a silent host long before a build ends. */
async function firstTurn(host) {
  for (;;) {
    try {
      return await host.turns.take(() => true)
    } catch (error) {
      if (error.name !== 'TimeoutError') throw error
    }
  }
}

test('a git URL installs no binary, and the first boot builds one for good', async t => {
  const clone = scratch('clone')
  execFileSync('git', ['clone', '--quiet', ROOT, clone])
  const home = makeHome({ plugins: [`git+${pathToFileURL(clone)}`] })
  assert.deepEqual(globSync('profiles/headless/node_modules/dsh-hashline/**/*.node', { cwd: home }), [])
  assert.match(installedStatus(home).problems.join(), /next boot builds one/)

  const host = await launch('headless', ['Do the task.'], { home, cwd: scratch('work') })
  t.after(host.stop)
  const { request } = await firstTurn(host)
  assert.match(host.log.join('\n'), /cargo is building one.*\n.*built /)
  assert.ok(request.tools.some(tool => tool.function.name === 'undo_edit'), 'the first request lacks our tools')
  await host.stop()

  assert.deepEqual(await assertMainJob(t, home), [])
  assert.equal(installedStatus(home).addon.origin, 'built from source')
})
