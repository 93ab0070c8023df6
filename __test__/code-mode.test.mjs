import assert from 'node:assert/strict'
import { test } from 'node:test'
import { anchorOf } from '../scripts/rig/rows.mjs'
import { anchorsOf, assertOk, textsOf } from './support/file.mjs'
import { headless } from './support/hosts.mjs'

const { agent, create } = await headless({ env: { DSH_TOOLS_MODE: 'code' } })

/** Runs `body` as a program that has `file_path` and `anchorOf`, and gives back what it returned. */
async function run(file, body) {
  const code = `
    const file_path = ${JSON.stringify(file.path)}
    const anchorOf = (text, line) => text.split('\\n').find(row => row.endsWith('|' + line)).split('|')[0].replace('>>> ', '')
    ${body}`
  return assertOk(await agent.call('run_code', { code, description: 'scripted program' }))
}

test('the program gets typed arguments for the anchored tools, in one column', () => {
  assert.deepEqual(agent.toolNames, ['run_code'])
  assert.match(agent.systemPrompt, /start_anchor\?: string/)
  assert.match(agent.systemPrompt, /column\?: number/)
  assert.doesNotMatch(agent.systemPrompt, /hashline_/)
})

test('read gives the program the path and the rows', async () => {
  const file = create('a\nb\n')
  const result = await run(file, `const page = await tools.read({ file_path }); return page.path + '\\n' + page.text`)
  assert.ok(result.text.startsWith(`${file.disk}\n`), result.text)
  assert.deepEqual(textsOf(result), ['a', 'b'])
})

test('one program can read, edit, and edit the rows that it got back', async () => {
  const file = create('\ufeffa\r\nb\r\n')
  await run(file, `
    const page = await tools.read({ file_path })
    const edited = await tools.edit({ file_path, anchor: anchorOf(page.text, 'b'), new_string: 'x\\ny' })
    await tools.edit({ file_path, edits: [{ op: 'set_line', anchor: anchorOf(edited.text, 'y'), new_text: 'Y' }] })`)
  assert.equal(file.text, '\ufeffa\r\nx\r\nY\r\n')
})

test('a refusal is thrown with its code and rows, and the same program can retry', async () => {
  const file = create('a\nb\n')
  const page = await run(file, 'return (await tools.read({ file_path })).text')
  file.put('a\nTHEIRS\n')
  const { text } = await run(file, `
    const { message } = await tools.edit({ file_path, anchor: '${anchorOf(page, 'b')}', new_string: 'B' }).catch(error => error)
    await tools.edit({ file_path, anchor: anchorOf(message, 'THEIRS'), new_string: 'RETRIED' })
    return message`)
  assert.match(text, /\[HASHLINE_STALE_ANCHOR\]/)
  assert.equal(file.text, 'a\nRETRIED\n')
})

test('edits of one file that a program starts together all land', async () => {
  const file = create('a\nb\nc\n')
  const anchors = Object.values(anchorsOf(await run(file, 'return (await tools.read({ file_path })).text')))
  await run(file, `await Promise.all(${JSON.stringify(anchors)}.map((anchor, i) => tools.edit({ file_path, anchor, new_string: i + '\\n-' })))`)
  assert.equal(file.text, '0\n-\n1\n-\n2\n-\n')
})

test('grep gives the program every match, with anchors that edit takes', async () => {
  const file = create('old(1)\nkeep\nold(2)\n')
  await run(file, `
    const { matches } = await tools.grep({ pattern: 'old', path: file_path })
    const rename = ({ path, anchor }) => ({ op: 'replace_within', file_path: path, anchor, old_text: 'old', new_text: 'new' })
    await tools.edit({ edits: matches.map(rename) })`)
  assert.equal(file.text, 'new(1)\nkeep\nnew(2)\n')
})

test('a program can undo its edit', async () => {
  const file = create('a\nb\n')
  await run(file, `
    const { lines } = await tools.read({ file_path })
    await tools.edit({ file_path, anchor: lines[0].anchor, new_string: 'A' })
    await tools.edit({ file_path, anchor: lines[1].anchor, new_string: 'B' })
    await tools.undo_edit({})`)
  assert.equal(file.text, 'A\nb\n')
})
