import assert from 'node:assert/strict'
import { test } from 'node:test'
import { anchorOf } from '../scripts/rig/rows.mjs'
import { assertOk, assertRefused, numbered, textsOf } from './support/file.mjs'
import { headless } from './support/hosts.mjs'

const { agent, create, open } = await headless()

const TOTAL = '  /** The sum. */\n  @cached\n  total() {\n    if (this.items) {\n      log()\n    }\n    return 0\n  }\n'
const CART = `export class Cart {\n${TOTAL}\n  clear() {}\n}\n\nclass Bill {\n  total() {}\n}\n`

async function outlined(content = CART) {
  const file = create(content, 'cart.ts')
  const outline = assertOk(await file.read({ outline: true }))
  return { file, outline, anchor: anchorOf(outline, '  total() {') }
}
const block = (op, anchor, fields) => ({ edits: [{ op, anchor, block: true, ...fields }] })

test('an outline has the row of each definition, with its extent beside it and on the card', async () => {
  const { outline } = await outlined()
  assert.deepEqual(textsOf(outline), ['export class Cart {', '  total() {', '  clear() {}', 'class Bill {', '  total() {}'])
  assert.match(outline.text, /\| {2}total\(\) \{\n\[2-9\]\n/)
  assert.deepEqual([outline.meta.view, outline.meta.extents], ['outline', [[1, 12], [2, 9], [11, 11], [14, 16], [15, 15]]])
})

test('a symbol is read by any spelling of its name, and several give their outline rows', async () => {
  const file = create(CART, 'cart.ts')
  for (const symbol of ['Cart.total', 'Cart::total', 'Cart#total', 'Cart.total()']) {
    assert.equal(`${textsOf(await file.read({ symbol })).join('\n')}\n`, TOTAL, symbol)
  }
  assert.deepEqual(textsOf(assertOk(await file.read({ symbol: 'total' }))), ['  total() {', '  total() {}'])
  assert.deepEqual(textsOf(assertOk(await file.read({ symbol: 'total', offset: 15 }))), ['  total() {}'])
  assert.deepEqual(textsOf(assertRefused(await file.read({ symbol: 'clearAll' }), 'HASHLINE_MATCH_COUNT')), ['  clear() {}'])
})

for (const [saved, encode] of Object.entries({
  'as it is': text => text,
  'with a BOM and CRLF': text => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'in UTF-16': text => Buffer.from(`\ufeff${text}`, 'utf16le'),
})) {
  test(`a block whose outline row was shown is deleted unread, in a file ${saved}`, async () => {
    const { file, anchor } = await outlined(encode(CART))
    assert.match((await file.assertEdit(block('delete', anchor), encode(CART.replace(TOTAL, '')))).text, /covered lines 2-9/)
  })
}

test('a block is not deleted once its inside has changed, until the change has been shown', async () => {
  const { file, anchor } = await outlined()
  file.put(CART.replace('log()', 'THEIRS()'))
  assertOk(await agent.call('grep', { pattern: 'total', path: file.path }))
  assert.ok(textsOf(await file.assertRefusal(block('delete', anchor), 'HASHLINE_RANGE_STALE')).includes('      THEIRS()'))
  await file.assertEdit(block('delete', anchor), CART.replace(TOTAL, ''))
})

test('an unseen block is not replaced, nor deleted on a row that was no outline row', async () => {
  const { file, anchor } = await outlined()
  const replace = { anchor, block: true, new_string: '  total = 0' }
  await file.assertRefusal(replace, 'HASHLINE_RANGE_UNSEEN')
  await file.assertEdit(replace, CART.replace(TOTAL, '  total = 0\n'))
  const other = create(CART, 'cart.ts')
  await other.assertRefusal(block('delete', (await other.anchors({ offset: 4, limit: 1 }))[4]), 'HASHLINE_RANGE_UNSEEN')
})

for (const [op, fields, expected] of [
  ['insert_before', { new_text: '  size = 0' }, CART.replace(TOTAL, `  size = 0\n${TOTAL}`)],
  ['insert_after', { new_text: '  size = 0' }, CART.replace(TOTAL, `${TOTAL}  size = 0\n`)],
  ['indent', { by: 1 }, CART.replace(TOTAL, TOTAL.replaceAll(/^ /gm, '   '))],
  ['copy', { after: 'end' }, CART + TOTAL],
  ['move', { after: 'end' }, CART.replace(TOTAL, '') + TOTAL],
]) {
  test(`${op} takes a block that was never read`, async () => {
    const { file, anchor } = await outlined()
    await file.assertEdit(block(op, anchor, fields), expected)
  })
}

test('replace_within looks in the block and no further', async () => {
  const { file, at } = await open(CART, 'cart.ts')
  await file.assertEdit(block('replace_within', at[4], { old_text: 'total', new_text: 'sum' }), CART.replace('total', 'sum'))
})

test('a block with a syntax error in it is refused with its rows', async () => {
  const { file, at } = await open(CART.replace('log()', 'log('), 'cart.ts')
  assert.ok(textsOf(await file.assertRefusal(block('delete', at[4]), 'HASHLINE_BAD_REQUEST')).includes('      log('))
})

test('another kind of file says what to use instead', async () => {
  const { file, at } = await open(numbered(3))
  for (const args of [{ outline: true }, { symbol: 'line' }]) assert.match(assertRefused(await file.read(args)).text, /offset and limit/)
  assert.match((await file.assertRefusal(block('delete', at[1]), 'HASHLINE_BAD_REQUEST')).text, /as a range/)
})

test('a whole read that does not fit a page mentions the outline, where there is one', async () => {
  const source = 'f()\n'.repeat(2500)
  assert.match((await create(source, 'long.js').read()).text, /outline=true/)
  assert.doesNotMatch((await create(source, 'long.txt').read()).text, /outline/)
})

test('a new syntax error is reported once, by edit and by write, and never blocks', async () => {
  const { file, at } = await open(CART, 'cart.ts')
  assert.doesNotMatch(assertOk(await file.edit({ anchor: at[6], new_string: '      note()' })).text, /syntax/)
  const broken = await file.assertEdit({ anchor: at[15], new_string: '  total() {} }' }, CART.replace('log', 'note').replace('total() {}', 'total() {} }'))
  assert.match(broken.text, /new syntax error at line 1[56].*undo_edit/)
  assert.doesNotMatch(assertOk(await file.edit({ anchor: at[8], new_string: '    return 1' })).text, /syntax/)
  assert.doesNotMatch(assertOk(await file.write(CART)).text, /syntax/)
  assert.match(assertOk(await file.write(`${CART}}\n`)).text, /new syntax error/)
})
