// Times our read and edit views against the stock ones, in one page that holds both.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { launchBrowser, openConversation, rowOf } from '../rig/browser.mjs'
import { makeHome } from '../rig/home.mjs'
import { rowsOf } from '../rig/rows.mjs'
import { scratch } from '../rig/scratch.mjs'
import { startWeb } from '../rig/web.mjs'
import { median, printTable, ratio } from './table.mjs'

/** @import { Agent } from '../rig/agent.mjs' */

const ROWS = 2000
const WARM_UP_ROUNDS = 2
const ROUNDS = 15

/**
 * Lines short enough for all of them to fit one result.
 * @param {string} name
 * @param {number} count
 */
const source = (name, count) => Array.from({ length: count }, (_, index) => `let ${name}${index} = 1`).join('\n')

/**
 * Reads all of a file, then replaces half of it, which makes a diff of as many rows.
 * @param {Agent} agent
 * @param {string} cwd
 * @param {'' | 'hashline_'} prefix
 * @returns {Promise<Record<string, string>>} The ids of the calls.
 */
async function readAndEdit(agent, cwd, prefix) {
  const file_path = `${prefix}file.js`
  writeFileSync(join(cwd, file_path), `${source('a', ROWS)}\n`)
  const read = await agent.call(`${prefix}read`, { file_path })
  const anchors = rowsOf(read.text).map(row => row.anchor)
  const target = prefix ? { anchor: `${anchors[0]}-${anchors[ROWS / 2 - 1]}` } : { old_string: source('a', ROWS / 2) }
  const edit = await agent.call(`${prefix}edit`, { file_path, ...target, new_string: source('b', ROWS / 2) })
  return { read: read.callId, edit: edit.callId }
}

/**
 * Runs in the page. Opens the row and unfolds it, each in a frame of its own, then closes it.
 * @param {HTMLElement} row
 */
async function openAndUnfold(row) {
  /** @type {(selector: string) => Promise<number>} From the click until its frame is painted. */
  const click = selector => new Promise(resolve => requestAnimationFrame(() => {
    const start = performance.now()
    const { port1, port2 } = new MessageChannel()
    port1.addEventListener('message', () => resolve(performance.now() - start))
    port1.start()
    port2.postMessage(undefined)
    row.querySelector(selector)?.dispatchEvent(new MouseEvent('click', { bubbles: true }))
  }))
  row.scrollIntoView()
  // The page is still clearing up after the row before.
  await new Promise(resolve => setTimeout(resolve, 200))
  const opened = await click('[data-disclosure-row]')
  const unfolded = opened + await click('button[aria-expanded=false]')
  const lines = row.textContent.match(/let [ab]\d+ = 1/g)?.length ?? 0
  await click('[data-disclosure-row]')
  return { opened, unfolded, lines }
}

export default async function views() {
  const cwd = scratch('work')
  const web = await startWeb({ home: makeHome({ profile: 'web' }), cwd, patch: [{ id: 'hashline', config: { replaceBuiltinEdit: false } }] })
  let browser
  try {
    browser = await launchBrowser()
    const { page, agent } = await openConversation(browser, web, cwd)
    const calls = { ours: await readAndEdit(agent, cwd, 'hashline_'), builtin: await readAndEdit(agent, cwd, '') }
    await web.finish(agent)
    await page.getByText('Done.').waitFor()

    const rows = []
    for (const view of ['read', 'edit']) {
      /** @type {Record<keyof typeof calls, Array<{ opened: number, unfolded: number }>>} */
      const times = { ours: [], builtin: [] }
      const sides = /** @type {const} */ (['ours', 'builtin'])
      for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
        for (const side of round % 2 ? sides : sides.toReversed()) {
          const time = await rowOf(page, calls[side][view]).evaluate(openAndUnfold)
          if (time.lines < ROWS) throw new Error(`the ${view} view (${side}) showed only ${time.lines} rows`)
          if (round >= 0) times[side].push(time)
        }
      }
      for (const [step, verb] of /** @type {const} */ ([['opened', 'Open'], ['unfolded', 'Open and unfold']])) {
        const [ours, builtin] = sides.map(side => median(times[side].map(time => time[step])))
        rows.push([`${verb} the ${view} view, ${ROWS.toLocaleString('en')} rows`, `**${ratio(ours, builtin)}**`, ours, builtin])
      }
    }
    printTable(['View', 'Ratio', 'Ours, ms', 'Stock, ms'], rows)
  } finally {
    await browser?.close()
    await web.host.stop()
  }
}
