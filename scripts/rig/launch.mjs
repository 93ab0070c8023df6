// One real `dsh` process, with the scripted model and the probe attached.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { homeEnv } from './home.mjs'
import { Inbox } from './inbox.mjs'
import { DSH, NODE } from './install.mjs'
import { startModel } from './model.mjs'
import { scratch } from './scratch.mjs'

/**
 * @typedef {object} HostOptions
 * @property {string} home from `makeHome`
 * @property {string} cwd
 * @property {object[]} [patch] more Cordis patch entries, such as `{ id: 'hashline', config }` or `insertPlugin(…)`
 * @property {Record<string, string>} [env]
 *
 * @typedef {Awaited<ReturnType<typeof launch>>} Host
 */

/**
 * The patch entry that loads a plugin from a file.
 * @param {string} id
 * @param {URL} file
 * @param {object} [config]
 */
export const insertPlugin = (id, file, config) => ({ insert: [{ id, name: file.href, config }] })

/**
 * @param {'headless' | 'web'} profile
 * @param {string[]} args
 * @param {HostOptions} options
 */
export async function launch(profile, args, { home, cwd, patch = [], env }) {
  const folder = scratch('probe')
  const overlay = join(folder, 'overlay.yml')
  const probe = insertPlugin('rig-probe', new URL('./probe.mjs', import.meta.url), { folder })
  writeFileSync(overlay, JSON.stringify([{ id: 'tool-web', disabled: true }, probe, ...patch]))

  const ending = new AbortController()
  const model = await startModel(ending.signal)
  const child = spawn(NODE, [DSH, '--profile', profile, '--patch', overlay, ...args], {
    cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...homeEnv(home), ...env, DEEPSEEK_API_KEY: 'scripted', DEEPSEEK_BASE_URL: model.url },
  })
  const kill = () => child.kill('SIGKILL')
  // The host must be gone before its folders are removed.
  process.prependListener('exit', kill)

  /** @type {string[]} */
  const log = []
  /** @type {Inbox<string>} */
  const output = new Inbox(ending.signal)
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on('line', line => {
      log.push(line)
      output.put(line)
    })
  }
  const exited = once(child, 'close').finally(() => {
    process.off('exit', kill)
    ending.abort(new Error(`dsh exited:\n${log.join('\n')}`))
  })

  return {
    pid: child.pid,
    /** Every line printed so far. */
    log,
    output,
    turns: model.turns,
    ended: ending.signal,
    /**
     * @param {string} callId
     * @returns {import('./probe.mjs').Report}
     */
    report: callId => JSON.parse(readFileSync(join(folder, `${callId}.json`), 'utf8')),
    /** Asks the host to shut down, and waits until it has. */
    async stop() {
      child.kill()
      await exited
    },
    /** Ends the host as a crash would. */
    async crash() {
      kill()
      await exited
    },
  }
}
