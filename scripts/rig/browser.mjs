// Drives the page of `dsh web` in the machine's own Chromium.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'
import { Agent } from './agent.mjs'
import { PATIENCE_MS } from './inbox.mjs'

/** @typedef {Awaited<ReturnType<typeof import('./web.mjs').startWeb>>} Web */

const ON_PATH = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap(name => (process.env.PATH ?? '').split(delimiter).map(folder => join(folder, name)))
/** The installers for macOS and Windows leave PATH alone. */
const INSTALLED = ['/Applications/Google Chrome.app/Contents/MacOS/Google Chrome', 'C:/Program Files/Google/Chrome/Application/chrome.exe']

export const CHROMIUM = [...ON_PATH, ...INSTALLED].find(existsSync)

export function launchBrowser() {
  if (!CHROMIUM) throw new Error('no Chromium on PATH')
  return chromium.launch({ executablePath: CHROMIUM, timeout: PATIENCE_MS })
}

/**
 * Opens a host that no browser has visited, and starts a conversation in `cwd` as a user does.
 * @param {import('playwright-core').Browser} browser
 * @param {Web} web
 * @param {string} cwd
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
export async function openConversation(browser, web, cwd, options) {
  await web.rpc('workspace.create', { path: cwd })
  const page = await browser.newPage({ locale: 'en-US', permissions: ['clipboard-read', 'clipboard-write'], ...options })
  page.setDefaultTimeout(PATIENCE_MS)
  await page.goto(String(web.origin))
  await page.getByRole('button', { name: 'Continue' }).click()
  // The page is inert until the host has saved that answer. A click waits for that, and typing does not.
  await page.locator('textarea').click()
  await page.locator('textarea').fill('Do the task.')
  await page.locator('textarea').press('Enter')
  return { page, agent: new Agent(web.host, await web.host.turns.take(() => true)) }
}

/**
 * The row of a tool call, ours or stock.
 * @param {import('playwright-core').Page} page
 * @param {string} id
 */
export const rowOf = (page, id) => page.locator(`[data-chat-call-id="${id}"] [data-tool]`).first()
