// Real hosts with the bundle installed. Each stops with test `t`, or with the test file if there is none.
import { after } from 'node:test'
import { startHeadless } from '../../scripts/rig/headless.mjs'
import { makeHome } from '../../scripts/rig/home.mjs'
import { insertPlugin } from '../../scripts/rig/launch.mjs'
import { scratch } from '../../scripts/rig/scratch.mjs'
import { startWeb } from '../../scripts/rig/web.mjs'
import { TestFile } from './file.mjs'

export const fixture = (name, config) => insertPlugin(name, new URL(`../fixtures/${name}.mjs`, import.meta.url), config)

export const settings = config => ({ id: 'hashline', config })

const stopAfter = (t, host) => (t ? t.after(host.stop) : after(host.stop))

let sharedHome

export async function headless({ t, home = (sharedHome ??= makeHome()), cwd = scratch('work'), ...options } = {}) {
  const { host, agent } = await startHeadless({ home, cwd, ...options })
  stopAfter(t, host)
  return {
    host,
    agent,
    home,
    cwd,
    create: (content, name) => TestFile.create(agent, cwd, content, name),
    open: (content, name) => TestFile.open(agent, cwd, content, name),
  }
}

export async function web({ t, home = makeHome({ profile: 'web' }), cwd = scratch('work'), ...options } = {}) {
  const driver = await startWeb({ home, cwd, ...options })
  stopAfter(t, driver.host)
  return {
    ...driver,
    home,
    cwd,
    newAgent: async preset => driver.prompt(await driver.create(preset)),
    async nextTurn(agent) {
      await driver.finish(agent)
      return driver.prompt(agent.id)
    },
    open: (agent, content, name) => TestFile.open(agent, cwd, content, name),
  }
}
