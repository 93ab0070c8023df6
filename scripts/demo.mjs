// A short session in a real host. Only the model is scripted; every result printed is what the host sent it.
import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { styleText } from 'node:util'
import { ROOT } from './lib/paths.mjs'
import { startHeadless } from './rig/headless.mjs'
import { makeHome } from './rig/home.mjs'
import { anchorOf } from './rig/rows.mjs'
import { scratch } from './rig/scratch.mjs'

const FILE = 'cart.js'
const SUM = '    sum += item.price'
const SHIPPING = '  return subtotal(items) > 50 ? 0 : 5'
const TOTAL = '  return subtotal(items) + shipping(items)'

const sample = readFileSync(join(ROOT, 'examples', FILE), 'utf8')
const cwd = scratch('demo')
const copy = join(cwd, FILE)
writeFileSync(copy, sample)
const { host, agent } = await startHeadless({ home: makeHome(), cwd })

/** @param {string} text */
const heading = text => console.log(`\n${styleText('bold', text)}`)

/**
 * @param {string} tool
 * @param {object} fields
 */
async function play(tool, fields) {
  const args = { file_path: FILE, ...fields }
  console.log(styleText('cyan', `${tool} ${JSON.stringify(args)}`))
  const result = await agent.call(tool, args)
  const shown = result.text.replaceAll(copy, FILE).replace(/^/gm, '    ')
  console.log(result.isError ? styleText('yellow', shown) : shown)
  return result
}

heading('1. The model reads a file. Each row starts with its anchor.')
const page = await play('read', {})

heading('2. It replaces a line by its anchor, without quoting the old text.')
const newSum = `${SUM} * item.quantity`
await play('edit', { anchor: anchorOf(page, SUM), new_string: newSum })

heading('3. Meanwhile, someone adds a header and raises the free-shipping limit.')
const header = '// Prices are in euros.\n\n'
const theirShipping = SHIPPING.replace('50', '75')
writeFileSync(copy, header + readFileSync(copy, 'utf8').replace(SHIPPING, theirShipping))
console.log(`    + ${header.trim()}\n    - ${SHIPPING}\n    + ${theirShipping}`)

heading('4. A line that only moved still answers to its old anchor.')
const newTotal = '  return subtotal(items) * (1 + TAX_RATE) + shipping(items)'
await play('edit', { anchor: anchorOf(page, TOTAL), new_string: newTotal })

heading('5. An edit of the line that they changed would undo their work, so it is refused.')
const refusal = await play('edit', { anchor: anchorOf(page, SHIPPING), new_string: SHIPPING.replace(': 5', ': 4') })
assert.equal(refusal.code, 'HASHLINE_STALE_ANCHOR')

heading('6. The refusal showed the current rows, so the retry needs no read.')
const newShipping = theirShipping.replace(': 5', ': 4')
await play('edit', { anchor: anchorOf(refusal, theirShipping), new_string: newShipping })
await host.stop()

const final = readFileSync(copy, 'utf8')
assert.equal(final, header + sample.replace(SUM, newSum).replace(SHIPPING, newShipping).replace(TOTAL, newTotal))
heading(`${FILE} holds all three edits and the outside change, checked byte for byte:`)
console.log(final.trimEnd().replace(/^/gm, '    '))
