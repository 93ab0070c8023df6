import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { rowsOf } from '../scripts/rig/rows.mjs'
import { browserTest, headingOf, listedIn, selectedIn, styleOf } from './support/browser.mjs'
import { assertOk, numbered, TestFile } from './support/file.mjs'
import { fixture } from './support/hosts.mjs'
import { until } from './support/until.mjs'

const CART = `class Cart {
  total() {
    return 1
  }
}
class Order {
  total() { return 2 }
}
`

const shownTo = result => rowsOf(result.text).map(({ anchor, text }) => `${anchor}|${text}`)

browserTest('the read view', { patch: [fixture('other-meta')] }, async (t, { host, page, agent, opened, copied }) => {
  const create = (content, name) => TestFile.create(agent, host.cwd, content, name)

  await t.test('shows the rows that the model got, highlighted, and says which window they are', async () => {
    const file = create(CART, 'cart.js')
    const result = await file.read({ offset: 2, limit: 3 })
    const row = await opened(result)
    assert.equal(await headingOf(row).textContent(), `Read${file.path}`)
    assert.deepEqual(await listedIn(row), shownTo(result))
    assert.match(await row.innerText(), /Lines 2–4 of 8/)
    assert.doesNotMatch(await row.innerText(), /\p{Script=Han}/u)
    assert.notEqual(await styleOf(row.getByText('return', { exact: true }), 'color'), await styleOf(row.getByText('1', { exact: true }), 'color'))
  })

  await t.test('keeps anchors out of a selection, of the clipboard and of what a screen reader gets', async () => {
    const result = await create('alpha\n  a | b\n').read()
    const row = await opened(result)
    assert.equal(await selectedIn(row.locator('[data-read]')), 'alpha\n  a | b')
    assert.equal(await copied(row), 'alpha\n  a | b')
    const spoken = await row.ariaSnapshot()
    assert.match(spoken, /alpha/)
    for (const { anchor } of rowsOf(result.text)) assert.ok(!spoken.includes(anchor), spoken)
  })

  await t.test('folds a long read, and copies all of it', async () => {
    const result = await create(numbered(30)).read()
    const row = await opened(result)
    assert.deepEqual(await listedIn(row), shownTo(result).slice(0, 8))
    assert.equal(await copied(row), numbered(30).trimEnd())
    await row.getByRole('button', { name: '… 22 more' }).press('Enter')
    await row.getByRole('button', { name: 'Collapse' }).waitFor()
    assert.deepEqual(await listedIn(row), shownTo(result))
  })

  await t.test('lets a wide line far down be scrolled to its end, and selected with the rest', async () => {
    const text = `${numbered(400)}${'wide '.repeat(100)}end`
    const row = await opened(await create(text).read())
    await row.getByRole('button', { name: '… 393 more' }).press('Enter')
    await row.getByText(/^wide/).scrollIntoViewIfNeeded()
    await until(() => row.locator('[data-read] > :last-child').evaluate(body => body.scrollWidth > 2 * body.clientWidth))
    assert.equal(await selectedIn(row.locator('[data-read]')), text)
  })

  await t.test('shows markup as text', async () => {
    const markup = '<img src="data:," onerror="document.title = 1"><b>bold</b>'
    const row = await opened(await create(`${markup}\n`, 'page.html').read())
    assert.equal(await selectedIn(row.locator('[data-read]')), markup)
    assert.equal(await row.locator('img, b').count(), 0)
  })

  await t.test('shows an outline with the extent of each entry', async () => {
    const result = assertOk(await create(CART, 'cart.js').read({ outline: true }))
    const row = await opened(result)
    assert.match(await headingOf(row).textContent(), /cart\.jsOutline$/)
    assert.deepEqual(await listedIn(row), shownTo(result))
    assert.equal(await row.locator('.hashline-extents').textContent(), '1–5\n2–4\n6–8\n7')
  })

  await t.test('shows a symbol under its name, and several matches as an outline', async () => {
    const file = create(CART, 'cart.js')
    const result = assertOk(await file.read({ symbol: 'Cart.total' }))
    const one = await opened(result)
    assert.match(await headingOf(one).textContent(), /cart\.jsCart\.total$/)
    assert.deepEqual(await listedIn(one), shownTo(result))
    assert.match(await one.innerText(), /Lines 2–4 of 8/)
    const several = await opened(await file.read({ symbol: 'total' }))
    assert.match(await headingOf(several).textContent(), /cart\.jstotal$/)
    assert.equal(await several.locator('.hashline-extents').textContent(), '2–4\n7')
  })

  await t.test('opens to the plain text for an empty file, or a meta that it does not know', async () => {
    const results = [await create('').read()]
    for (const meta of [{}, { totalLines: 1, rows: 'no row' }, { totalLines: 1, lines: [null] }, { totalLines: 1, lines: [{ number: 1, text: {} }] }]) {
      const file = create('a\n')
      writeFileSync(`${file.disk}.meta`, JSON.stringify(meta))
      results.push(await file.read())
      assert.deepEqual(results.at(-1).meta, meta)
    }
    for (const result of results) assert.equal(await (await opened(result)).locator('samp').textContent(), result.text)
  })

  await t.test('has a gutter that fits the longest anchor', async () => {
    await host.rpc('settings.update', { ns: 'hashline', patch: { anchorStyle: 'hex', hashLength: 12 } })
    const row = await opened(await create(numbered(10_002)).read({ offset: 9999 }))
    const margins = await row.locator('[data-read] span[aria-hidden]').evaluateAll(gutters => gutters.map(gutter => {
      const range = document.createRange()
      range.selectNodeContents(gutter)
      return gutter.nextElementSibling.getBoundingClientRect().left - range.getBoundingClientRect().right
    }))
    assert.equal(margins.length, 4)
    assert.ok(margins.every(margin => margin > 4), `${margins}`)
  })

  await t.test('shows the same rows when the conversation is loaded again', async () => {
    const result = await create('a\nb\n').read()
    await page.reload()
    assert.deepEqual(await listedIn(await opened(result)), shownTo(result))
  })

  await t.test('follows the theme', async () => {
    const card = (await opened(await create('a\n').read())).locator('.hashline-card')
    const light = await styleOf(card, 'backgroundColor')
    await page.emulateMedia({ colorScheme: 'dark' })
    await page.waitForFunction(([element, before]) => getComputedStyle(element).backgroundColor !== before, [await card.elementHandle(), light])
    assert.equal(await styleOf(card, 'backgroundColor'), await styleOf(card.locator('[data-read]'), 'backgroundColor'))
  })
})
