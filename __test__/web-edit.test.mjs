import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { rowOf } from '../scripts/rig/browser.mjs'
import { anchorOf } from '../scripts/rig/rows.mjs'
import { browserTest, diffIn, headingOf, open, selectedIn, styleOf } from './support/browser.mjs'
import { assertOk, numbered } from './support/file.mjs'
import { fixture } from './support/hosts.mjs'

const withoutAnchors = rows => rows.map(row => row.replace(/\d+[a-z]*\|/, ''))
const channelsOf = colour => colour.match(/[\d.]+/g).map(Number)

browserTest('the edit view', { patch: [fixture('other-meta'), fixture('interference')] }, async (t, { host, page, agent, opened, settled, copied }) => {
  const create = content => host.open(agent, content)

  await t.test('shows a true diff with context, anchors and counts, and copies it without anchors', async () => {
    const { file, at } = await create('a\nb\nc\nd\n')
    const result = assertOk(await file.edit({ anchor: `${at[2]}-${at[3]}`, new_string: 'b\n<b>x</b>\n\ny' }))
    const row = await opened(result)
    assert.equal(await headingOf(row).textContent(), `Edit${file.path}+3-1`)
    const rows = await diffIn(row)
    assert.deepEqual(withoutAnchors(rows), [' a', ' b', '-c', '+<b>x</b>', '+', '+y', ' d'])
    assert.deepEqual([rows[2], rows[5]], [`-${at[3]}|c`, `+${anchorOf(result, 'y')}|y`])
    assert.equal(await row.locator('b').count(), 0)
    assert.equal(await copied(row), `${file.path}\n- c\n+ <b>x</b>\n+ \n+ y`)
    assert.match(await selectedIn(row.locator('.hashline-diff')), /^a\nb\n+c\n+<b>x<\/b>\n\ny\n+d$/)
    assert.ok(!(await row.ariaSnapshot()).includes(at[3]))

    const [removed, added] = await Promise.all(['removed', 'added'].map(async change =>
      channelsOf(await styleOf(row.locator(`.hashline-run[data-change=${change}]`), 'backgroundColor'))))
    assert.ok(removed[0] > removed[1] && added[1] > added[0], `${removed} is not red or ${added} is not green`)
  })

  await t.test('folds a long diff', async () => {
    const { file, at } = await create(numbered(60))
    const row = await opened(await file.edit({ edits: [10, 20, 30, 40].map(line => ({ op: 'set_line', anchor: at[line], new_text: 'new' })) }))
    assert.equal((await diffIn(row)).length, 8)
    await row.getByRole('button', { name: '… 24 more' }).press('Space')
    await row.getByRole('button', { name: 'Collapse' }).waitFor()
    assert.equal((await diffIn(row)).length, 32)
  })

  await t.test('says when a diff was too long to keep', async () => {
    const { file, at } = await create('a\n')
    const row = await opened(await file.edit({ anchor: at[1], new_string: numbered(20_000) }))
    assert.match(await headingOf(row).textContent(), /\+20000-1$/)
    assert.match(await row.innerText(), /too long to show/)
  })

  await t.test('shows a move as a move, and its undo file by file', async () => {
    const { file, at } = await create('a\nb\nc\n')
    const to_file = `${file.path}.new`
    const move = await opened(assertOk(await file.edit({ edits: [{ op: 'move', anchor: `${at[1]}-${at[2]}`, to_file, after: 'end' }] })))
    const cardOf = (row, path) => row.locator('.hashline-card', { has: page.getByText(path, { exact: true }) })
    assert.match(await headingOf(move).textContent(), /[a-z]2 moved$/)
    assert.deepEqual(withoutAnchors(await diffIn(cardOf(move, file.path))), ['<a', '<b', ' c'])
    assert.deepEqual(withoutAnchors(await diffIn(cardOf(move, to_file))), ['>a', '>b'])
    assert.match(await cardOf(move, file.path).innerText(), /Moved away/)
    assert.match(await cardOf(move, to_file).innerText(), /New file.*Moved here/s)
    assert.equal(await copied(cardOf(move, file.path)), `${file.path}\n- a\n- b`)

    const undo = await opened(assertOk(await agent.call('undo_edit', {})))
    assert.match(await headingOf(undo).textContent(), /^Undo/)
    assert.deepEqual(withoutAnchors(await diffIn(cardOf(undo, file.path))), ['+a', '+b', ' c'])
    assert.match(await cardOf(undo, to_file).innerText(), /Deleted/)
  })

  await t.test('shows the warnings that the model got', async () => {
    const { file, at } = await create('a\nb\n')
    const result = await file.edit({ anchor: at[1], new_string: 'x\nb' })
    assert.equal(result.meta.warnings.length, 1)
    assert.deepEqual(await (await opened(result)).getByRole('note').allTextContents(), result.meta.warnings)
  })

  await t.test('opens the file from its path, by mouse and by keyboard, and stays folded', async () => {
    // Answered here, so that no editor starts on the machine.
    await page.route('**/api/host.openPath', route => route.fulfill({
      json: { type: 'server-response', rpcId: route.request().postDataJSON().rpcId, result: { ok: true, value: { opened: true } } },
    }))
    const { file, at } = await create('a\n')
    const row = await settled(await file.edit({ anchor: at[1], new_string: 'A' }))
    const link = row.getByRole('button', { name: file.path, exact: true })
    for (const activate of [() => link.click(), () => link.press('Enter')]) {
      const [request] = await Promise.all([page.waitForRequest('**/api/host.openPath'), activate()])
      assert.equal(request.postDataJSON().payload.path, file.disk)
      assert.equal(await headingOf(row).getAttribute('aria-expanded'), 'false')
    }
  })

  await t.test('shows a refusal as the host shows a failure', async () => {
    const { file, at } = await create('a\nb\n')
    file.put('theirs\nb\n')
    const refusal = await file.assertRefusal({ anchor: at[1], new_string: 'A' }, 'HASHLINE_STALE_ANCHOR')
    const failure = await agent.call('write', { file_path: host.cwd, content: '' })
    const [ours, stock] = await Promise.all([refusal, failure].map(async result =>
      headingOf(await settled(result)).getByText(result.text.split('\n')[0], { exact: true })))
    assert.equal(await styleOf(ours, 'color'), await styleOf(stock, 'color'))
    assert.equal(await (await opened(refusal)).locator('samp').textContent(), refusal.text)
  })

  await t.test('opens to the plain text when nothing changed, or for a meta that it does not know', async () => {
    const same = await create('a\n')
    const results = [await same.file.edit({ anchor: same.at[1], new_string: 'a' })]
    const counts = { path: 'a', added: 1, removed: 1 }
    for (const meta of [{ files: [null] }, { files: [{ ...counts, hunks: ['?1|a'] }] }, { files: [{ ...counts, hunks: ['+1|a'] }], warnings: [{}] }, { diffs: [{}] }]) {
      const { file, at } = await create('a\n')
      writeFileSync(`${file.disk}.meta`, JSON.stringify(meta))
      results.push(await file.edit({ anchor: at[1], new_string: 'A' }))
      assert.deepEqual(results.at(-1).meta, meta)
    }
    for (const result of results) assert.equal(await (await opened(result)).locator('samp').textContent(), result.text)
  })

  await t.test('gives a running call its path, and no diff and no arrow', async () => {
    const { file } = await create('a\n')
    writeFileSync(`${file.disk}.hold`, '')
    const [id] = agent.send([file.editCall({ old_string: 'a', new_string: 'A' })])
    const row = rowOf(page, id)
    assert.equal(await row.textContent(), `RunningEdit${file.path}`)
    assert.equal(await row.locator('[aria-expanded]').count(), 0)
    assert.equal(await row.locator('svg').count(), 1)
    await host.cancel(agent)
    assert.equal(await (await settled({ callId: id })).locator('.hashline-counts').count(), 0)
  })
})

browserTest('a call from a Code Mode program opens to its plain text', { env: { DSH_TOOLS_MODE: 'code' } }, async (t, { host, page, agent }) => {
  writeFileSync(`${host.cwd}/a.txt`, 'old\n')
  const code = `await tools.read({ file_path: 'a.txt' }); await tools.edit({ file_path: 'a.txt', old_string: 'old', new_string: 'new' })`
  assertOk(await agent.call('run_code', { code, description: 'scripted program' }))
  for (const [tool, heading, text] of [['read', 'Reada.txt', /^1[a-z]+\|old$/m], ['edit', 'Edita.txt', /^1[a-z]+\|new$/m]]) {
    const row = await open(page.locator(`[data-subcalls] [data-tool=${tool}][data-state=ok]`))
    assert.equal(await headingOf(row).textContent(), heading)
    assert.match(await row.locator('samp').textContent(), text)
  }
})
