// The page of a real `dsh web`, with a conversation whose model the test plays.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { CHROMIUM, launchBrowser, openConversation, rowOf } from '../../scripts/rig/browser.mjs'
import { web } from './hosts.mjs'
import { until } from './until.mjs'

const skip = !CHROMIUM && !process.env.CI && 'no Chromium on PATH'

/** A test with a host and a browser of its own. It also fails if the page throws. */
export function browserTest(name, hostOptions, body) {
  test(name, { skip }, async t => {
    const browser = await launchBrowser()
    t.after(() => browser.close())
    const host = await web({ t, ...hostOptions })
    const { page, agent } = await openConversation(browser, host, host.cwd)
    const errors = []
    page.on('pageerror', error => errors.push(error))
    await body(t, { host, page, agent, ...actionsOn(page) })
    assert.deepEqual(errors, [])
  })
}

function actionsOn(page) {
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText())
  const settled = async ({ callId }) => {
    const row = rowOf(page, callId)
    await row.and(page.locator(':not([data-state=running])')).waitFor()
    return row
  }
  return {
    settled,
    opened: async result => open(await settled(result)),
    async copied(scope, label = 'Copy') {
      await page.evaluate(() => navigator.clipboard.writeText(''))
      await scope.getByRole('button', { name: label, exact: true }).click()
      await until(clipboard)
      return clipboard()
    },
  }
}

export const headingOf = row => row.locator('[data-disclosure-row]')

/** Opens a row by keyboard. */
export async function open(row) {
  await headingOf(row).press('Enter')
  await row.locator('[data-disclosure-row][aria-expanded=true]').waitFor()
  return row
}

/** What a user gets by selecting all of an element. */
export const selectedIn = locator => locator.evaluate(element => {
  getSelection().selectAllChildren(element)
  return getSelection().toString().trim()
})

export const styleOf = (locator, property) => locator.evaluate((element, name) => getComputedStyle(element)[name], property)

/** A listing's rows, as `anchor|text`. */
export const listedIn = row => row.locator('[data-read] span[aria-hidden]')
  .evaluateAll(gutters => gutters.map(gutter => `${gutter.textContent}|${gutter.nextElementSibling.textContent}`))

/** A diff's rows, as the sign and `anchor|text`. */
export const diffIn = row => row.locator('.hashline-run').evaluateAll(runs => runs.flatMap(run => {
  const [anchors, signs, texts] = ['gutter', 'signs', 'code'].map(part => run.querySelector(`.hashline-${part}`).textContent.split('\n').slice(0, -1))
  return texts.map((text, index) => `${signs[index] ?? ' '}${anchors[index]}|${text}`)
}))
