import assert from 'node:assert/strict'
import { test } from 'node:test'
import { assertRefused } from './support/file.mjs'
import { headless } from './support/hosts.mjs'

const { agent, open } = await headless()

const item = anchor => ({ op: 'set_line', anchor, new_text: 'B' })

for (const [dialect, shape] of Object.entries({
  'edits as a JSON string': anchor => ({ edits: JSON.stringify([item(anchor)]) }),
  'edits as one object': anchor => ({ edits: item(anchor) }),
  'items as strings': anchor => ({ edits: [JSON.stringify(item(anchor))] }),
  'a lone operation at the root': item,
  'items under numeric keys': anchor => ({ 0: item(anchor) }),
  'item fields hoisted to the root': anchor => ({ anchor, edits: [{ op: 'set_line', new_text: 'B' }] }),
  'the nested shape': anchor => ({ edits: [{ set_line: { anchor, new_text: 'B' } }] }),
  'an item repeated at the root': anchor => ({ ...item(anchor), edits: [item(anchor)] }),
  'path for file_path': (anchor, path) => ({ file_path: undefined, path, edits: [item(anchor)] }),
  'new_string in an item': anchor => ({ edits: [{ op: 'set_line', anchor, new_string: 'B' }] }),
  'old_text and new_text in the short form': anchor => ({ anchor, old_text: 'b', new_text: 'B' }),
})) {
  test(`a call with ${dialect} is recovered, and the result says so`, async () => {
    const { file, at } = await open('a\nb\n')
    assert.match((await file.assertEdit(shape(at[2], file.path), 'a\nB\n')).text, /normalizedFrom/)
  })
}

test('a call in a documented form is not reported as recovered', async () => {
  const { file, at } = await open('a\nb\n')
  assert.doesNotMatch((await file.assertEdit({ edits: [item(at[2])] }, 'a\nB\n')).text, /normalizedFrom/)
  assert.doesNotMatch((await file.assertEdit({ anchor: at[1], new_string: 'A' }, 'A\nB\n')).text, /normalizedFrom/)
})

test('a reversed range is put in order', async () => {
  const { file, at } = await open('a\nb\nc\n')
  await file.assertEdit({ anchor: `${at[2]}-${at[1]}`, new_string: 'x' }, 'x\nc\n')
})

test('placeholders in unused fields are ignored', async () => {
  const { file, at } = await open('a\nb\n')
  const padded = { ...item(at[2]), start_anchor: '', end_anchor: null, old_text: '', replace_all: false }
  await file.assertEdit({ anchor: '', old_string: '', new_string: null, replace_all: false, edits: [padded] }, 'a\nB\n')
  await file.assertEdit({ anchor: at[1], old_string: '', new_string: 'A', edits: [] }, 'A\nB\n')
  await file.assertEdit({ anchor: null, old_string: 'A', new_string: 'Z', edits: {} }, 'Z\nB\n')
})

for (const [spelling, spell] of Object.entries({
  'a colon': anchor => anchor.replace('2', '2:'),
  'a bar': anchor => anchor.replace('2', '2|'),
  'a trailing bar': anchor => `${anchor}|`,
  'its whole row': anchor => `${anchor}|b - 1`,
})) {
  test(`an anchor is accepted with ${spelling}`, async () => {
    const { file, at } = await open('a\nb - 1\n')
    await file.assertEdit({ anchor: spell(at[2]), new_string: 'B' }, 'a\nB\n')
  })
}

for (const [fault, shape] of Object.entries({
  'no operation': () => ({}),
  'an unknown operation': anchor => ({ edits: [{ ...item(anchor), op: 'rewrite' }] }),
  'missing text': anchor => ({ edits: [{ op: 'set_line', anchor }] }),
  'null text': anchor => ({ anchor, new_string: null }),
  'an empty insert': anchor => ({ edits: [{ op: 'insert_after', anchor, new_text: '' }] }),
  'two different texts': anchor => ({ edits: [{ ...item(anchor), new_string: 'C' }] }),
  'edits that are broken JSON': anchor => ({ edits: JSON.stringify([item(anchor)]).slice(0, -4) }),
  'no path': anchor => ({ file_path: undefined, edits: [item(anchor)] }),
  'a lone surrogate': anchor => ({ anchor, new_string: 'x\ud83dy' }),
  'a lone surrogate inside a JSON string': anchor => ({ edits: JSON.stringify([{ ...item(anchor), new_text: '\ud83d' }]) }),
})) {
  test(`a call with ${fault} is refused`, async () => {
    const { file, at } = await open('a\nb\n')
    await file.assertRefusal(shape(at[2]), 'HASHLINE_BAD_REQUEST')
  })
}

test('arguments that are no object are refused', async () => {
  for (const args of ['fix it', 7, null, []]) assertRefused(await agent.call('edit', args), 'HASHLINE_BAD_REQUEST')
})

test('an unreadable call is answered with its keys and a template, never its content', async () => {
  const { file } = await open('a\n')
  const { text } = await file.assertRefusal({ hunks: [{ body: 'private words' }] }, 'HASHLINE_BAD_REQUEST')
  assert.match(text, /hunks/)
  assert.match(text, /new_(text|string)/)
  assert.doesNotMatch(text, /private words/)
})
