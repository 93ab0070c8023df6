import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { rowOf } from '../scripts/rig/browser.mjs'
import { browserTest, diffIn, headingOf, listedIn } from './support/browser.mjs'
import { assertOk, TestFile } from './support/file.mjs'
import { assertReplaced, assertSideBySide } from './support/surface.mjs'
import { until } from './support/until.mjs'

const HAN = /\p{Script=Han}/u

browserTest('the settings card', {}, async (t, { host, page, agent, opened, copied }) => {
  const card = page.locator('.hashline-settings')
  const field = name => card.locator(`[data-setting=${name}]`)
  const stored = async () => (await host.rpc('settings.describe', {})).namespaces.find(({ ns }) => ns === 'hashline').value
  const storedAs = (name, value) => until(async () => (await stored())[name] === value)
  const isOurs = async (result, ours) => rowOf(page, result.callId).and(page.locator(ours ? '.hashline-row' : ':not(.hashline-row)')).waitFor()

  async function inCard(act, [settings, plugins] = ['Settings', 'Plugins']) {
    await page.getByRole('button', { name: settings, exact: true }).click()
    await page.getByRole('button', { name: plugins, exact: true }).click()
    await card.getByRole('button', { name: /^Hashline/ }).press('Enter')
    try {
      await act()
    } finally {
      await page.keyboard.press('Escape')
      await card.waitFor({ state: 'detached' })
    }
  }

  await t.test('has every setting, with its value, a label and a line of help', () => inCard(async () => {
    const values = await stored()
    assert.equal(await card.locator('[data-setting]').count(), Object.keys(values).length)
    for (const [name, value] of Object.entries(values)) {
      const control = card.getByLabel(await field(name).locator('label').textContent(), { exact: true })
      assert.equal(typeof value === 'boolean' ? String(await control.isChecked()) : await control.inputValue(), String(value))
      assert.match(await field(name).locator('p').textContent(), /^[A-Z].+ .+\.$/)
    }
  }))

  await t.test('turns away a bad number, saves a good one, and resets it', () => inCard(async () => {
    const input = card.getByLabel('Hash length')
    for (const bad of ['1', '13', '2.5', 'many', '']) {
      await input.fill(bad)
      await input.press('Enter')
      assert.equal(await field('hashLength').getByRole('alert').textContent(), 'Enter a whole number from 2 to 12.')
    }
    assert.equal((await stored()).hashLength, 4)
    await input.fill('6')
    await input.press('Tab')
    await storedAs('hashLength', 6)
    await field('hashLength').getByRole('button', { name: 'Reset to default' }).press('Enter')
    await storedAs('hashLength', 4)
    await until(async () => (await input.inputValue()) === '4')
    assert.doesNotMatch(readFileSync(join(host.home, 'settings.yaml'), 'utf8'), /hashLength/)
    assert.equal(await card.getByRole('alert').count(), 0)
  }))

  await t.test('saves a choice, and shows a change made elsewhere', () => inCard(async () => {
    await card.getByLabel('Anchor style').selectOption('hex')
    await storedAs('anchorStyle', 'hex')
    await host.rpc('settings.replace', { ns: 'hashline', section: {} })
    await until(async () => (await card.getByLabel('Anchor style').inputValue()) === 'word')
  }))

  await t.test('says so when a change does not reach the host', () => inCard(async () => {
    await page.route('**/api/settings.mutate', route => route.abort(), { times: 1 })
    await card.getByLabel('Anchors only').click()
    assert.equal(await field('anchorsOnly').getByRole('alert').textContent(), 'The change was not saved.')
    assert.equal(await card.getByLabel('Anchors only').isChecked(), false)
  }))

  await t.test('the takeover switch changes the tools of the next request, and whose rows show them', async () => {
    async function switchTakeover(to) {
      await inCard(async () => {
        await card.getByLabel('Replace the built-in tools').press('Space')
        await storedAs('replaceBuiltinEdit', to)
      })
      agent = await host.nextTurn(agent)
    }

    await switchTakeover(false)
    assertSideBySide(agent)
    const file = TestFile.create(agent, host.cwd, 'a\nb\n')
    const [stockRead, stockEdit] = [await file.read(), assertOk(await file.edit({ old_string: 'a', new_string: 'A' }))]
    for (const result of [stockRead, stockEdit]) await isOurs(result, false)

    const anchored = file.through(agent, 'hashline_')
    const at = await anchored.anchors()
    assert.deepEqual(await listedIn(await opened(await anchored.read())), [`${at[1]}|A`, `${at[2]}|b`])
    assert.deepEqual(await diffIn(await opened(await anchored.edit({ anchor: at[2], new_string: '' }))), [` ${at[1]}|A`, `-${at[2]}|b`])
    assert.deepEqual(await diffIn(await opened(await agent.call('hashline_undo', {}))), [` ${at[1]}|A`, `+${at[2]}|b`])
    const grep = await opened(await agent.call('hashline_grep', { pattern: '^b', path: file.path }))
    assert.equal(await headingOf(grep).textContent(), 'Grep^b')
    assert.match(await grep.locator('[data-search]').innerText(), /2: b/)

    await switchTakeover(true)
    assertReplaced(agent)
    for (const result of [stockRead, stockEdit]) await isOurs(result, true)
    assert.deepEqual(await listedIn(await opened(stockRead)), ['1|a', '2|b'])
    assert.match(await (await opened(stockEdit)).locator('[data-diff]').innerText(), /^a\nb\nA\nb$/m)

    await host.rpc('settings.update', { ns: 'hashline', patch: { enabled: false } })
    await isOurs(stockRead, false)
    await host.rpc('settings.replace', { ns: 'hashline', section: {} })
    agent = await host.nextTurn(agent)
  })

  await t.test('the card and the views turn Chinese with the host', async () => {
    const file = TestFile.create(agent, host.cwd, 'a\nb\nc\n')
    const result = await file.read({ limit: 2 })
    await isOurs(result, true)
    const row = await opened(result)
    await host.rpc('settings.update', { ns: 'locale', patch: { preference: 'zh' } })
    await row.getByText('第 1–2 行，共 3 行').waitFor()
    assert.equal(await copied(row, '复制'), 'a\nb')
    await inCard(async () => {
      const texts = await card.locator('label, p, option').allTextContents()
      assert.ok(texts.length > 0)
      assert.deepEqual(texts.filter(text => !HAN.test(text)), [])
    }, ['设置', '插件'])
  })
})
