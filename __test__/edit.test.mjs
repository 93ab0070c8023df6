import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { anchorOf } from '../scripts/rig/rows.mjs'
import { assertOk, assertRefused, numbered, textsOf } from './support/file.mjs'
import { headless } from './support/hosts.mjs'

const { agent, create, open } = await headless()

/** `args` gets the anchors of `before` by line number. */
const edits = (name, before, args, after) => test(name, async () => {
  const { file, at } = await open(before)
  await file.assertEdit(args(at), after)
})
const batch = (...items) => ({ edits: items })

describe('the short form', () => {
  edits('an anchor replaces its line', 'a\nb\nc\n', at => ({ anchor: at[2], new_string: 'x\ny' }), 'a\nx\ny\nc\n')
  edits('a range replaces its lines', 'a\nb\nc\n', at => ({ anchor: `${at[1]}-${at[2]}`, new_string: 'x' }), 'x\nc\n')
  edits('an anchor picks one of several identical lines', '}\n}\n}\n', at => ({ anchor: at[2], new_string: 'x' }), '}\nx\n}\n')
  edits('an anchor narrows old_string to its line', 'f(1)\nf(1)\n', at => ({ anchor: at[2], old_string: '1', new_string: '2' }), 'f(1)\nf(2)\n')
  edits('replace_all stays inside the range', 'x x\nx\nx\n', at => ({ anchor: `${at[1]}-${at[2]}`, old_string: 'x', new_string: 'y', replace_all: true }), 'y y\ny\nx\n')
  edits('old_string alone is spliced across lines', 'one\ntwo\nend\n', () => ({ old_string: 'e\ntw', new_string: '-' }), 'on-o\nend\n')
  edits('old_string alone can replace every match', 'x\ny\nx\n', () => ({ old_string: 'x', new_string: 'z', replace_all: true }), 'z\ny\nz\n')
  edits('an empty new_string removes the match', 'a, b\n', () => ({ old_string: ', b', new_string: '' }), 'a\n')
  edits('old_string alone may empty a file, as in the host', 'a\n', () => ({ old_string: 'a\n', new_string: '' }), '')

  test('old_string alone reaches lines outside the window that was read', async () => {
    const file = create(numbered(50))
    await file.read({ limit: 1 })
    await file.assertEdit({ old_string: 'line 50', new_string: 'last' }, `${numbered(49)}last\n`)
  })

  test('old_string alone follows a read and an edit in the same message', async () => {
    const file = create('a\n')
    const replace = (old_string, new_string) => file.editCall({ old_string, new_string })
    for (const result of await agent.callAll([file.readCall(), replace('a', 'b'), replace('b', 'c')])) assertOk(result)
    assert.equal(file.text, 'c\n')
  })

  test('old_string alone follows a write, and a write follows an edit', async () => {
    const { file } = await open('old\n')
    assertOk(await agent.call('write', { file_path: file.path, content: 'a\n' }))
    await file.assertEdit({ old_string: 'a', new_string: 'b' }, 'b\n')
    assertOk(await agent.call('write', { file_path: file.path, content: 'c\n' }))
  })
})

describe('the batch form', () => {
  edits('all items resolve against one snapshot, in any order', 'a\nb\nc\nd\ne\nf(1)\ng\n', at => batch(
    { op: 'replace_within', anchor: at[6], old_text: '1', new_text: '2' },
    { op: 'set_line', anchor: at[1], new_text: 'A1\nA2' },
    { op: 'insert_before', anchor: at[7], new_text: 'before' },
    { op: 'delete', anchor: at[5] },
    { op: 'replace_lines', start_anchor: at[3], end_anchor: at[4], new_text: 'CD' },
    { op: 'insert_after', anchor: at[2], new_text: 'after' },
  ), 'A1\nA2\nb\nafter\nCD\nf(2)\nbefore\ng\n')
  edits('inserts at one place keep their order', 'a\nb\n', at => batch(
    ...['1', '2', '3'].map(new_text => ({ op: 'insert_after', anchor: at[1], new_text })),
  ), 'a\n1\n2\n3\nb\n')
  edits('start and end name the edges of the file', 'a\n', () => batch(
    { op: 'insert_after', anchor: 'end', new_text: 'z' },
    { op: 'insert_before', anchor: 'start', new_text: '0' },
  ), '0\na\nz\n')
  edits('end serves an empty file', '', () => batch({ op: 'insert_after', anchor: 'end', new_text: 'a\n' }), 'a\n')
  edits('both spellings of a range serve every operation', 'a\nb\nc\nd\ne\n', at => batch(
    { op: 'replace_lines', anchor: `${at[1]}-${at[2]}`, new_text: 'AB' },
    { op: 'delete', start_anchor: at[3], end_anchor: at[4] },
  ), 'AB\ne\n')
  edits('empty text deletes, a newline is a blank line, and a final newline only ends a line', 'a\nb\nc\nd\n', at => batch(
    ...['', '\n', 'C\n'].map((new_text, index) => ({ op: 'set_line', anchor: at[index + 1], new_text })),
  ), '\nC\nd\n')

  test('replace_within needs only the lines that it changes to have been shown', async () => {
    const file = create(numbered(9))
    const at = { ...await file.anchors({ limit: 2 }), ...await file.anchors({ offset: 9 }) }
    const item = { op: 'replace_within', anchor: `${at[1]}-${at[9]}`, old_text: 'line 2', new_text: 'two' }
    await file.assertEdit(batch(item), numbered(9).replace('line 2', 'two'))
  })
})

describe('anchors after an edit', () => {
  test('old anchors outlive an insert above, in the same message too', async () => {
    const { file, at } = await open('a\nb\nc\n')
    await agent.callAll([file.editCall({ anchor: at[1], new_string: 'a\nnew' }), file.editCall({ anchor: at[3], new_string: 'C' })])
    await file.assertEdit({ anchor: at[2], new_string: 'B' }, 'a\nnew\nB\nC\n')
  })

  test('a twin that slid into the old number is not hit', async () => {
    const { file, at } = await open('f()\n}\ng()\n}\n')
    await file.edit({ anchor: at[1], new_string: 'x\ny\nf()' })
    await file.assertEdit({ anchor: at[4], new_string: '} // g' }, 'x\ny\nf()\n}\ng()\n} // g\n')
  })

  test('a replaced line does not hand its anchor to a twin', async () => {
    const { file, at } = await open('[a]\non=1\n[b]\n')
    await file.edit({ anchor: at[2], new_string: 'on=2' })
    await file.edit(batch({ op: 'insert_after', anchor: at[1], new_text: 'on=1' }))
    await file.assertRefusal({ anchor: at[2], new_string: 'on=3' }, 'HASHLINE_STALE_ANCHOR')
  })

  test('a moved line answers to its tag with its current number', async () => {
    const { file, at } = await open('a\nb\nc\nd\n')
    await file.edit(batch({ op: 'insert_before', anchor: 'start', new_text: 'new' }))
    await file.assertEdit({ anchor: at[4].replace('4', '5'), new_string: 'D' }, 'new\na\nb\nc\nD\n')
  })

  test('rows do not count as shown before the next message', async () => {
    const { at } = await open('a\nb\n')
    const twin = create('a\nb\n')
    const [, blind] = await agent.callAll([twin.readCall(), twin.editCall({ anchor: at[1], new_string: 'A' })])
    assertRefused(blind)
    assert.equal(twin.text, 'a\nb\n')
    await twin.assertEdit({ anchor: at[1], new_string: 'A' }, 'A\nb\n')
  })
})

describe('the result', () => {
  test('it shows the new rows between one row on each side, and their anchors work', async () => {
    const { file, at } = await open('a\nb\nc\nd\ne\n')
    const result = await file.edit({ anchor: at[3], new_string: 'x\ny' })
    assert.deepEqual(textsOf(result), ['b', 'x', 'y', 'd'])
    await file.assertEdit({ anchor: anchorOf(result, 'y'), new_string: 'Y' }, 'a\nb\nx\nY\nd\ne\n')
  })

  test('it elides a long run, whose lines still count as shown', async () => {
    const { file, at } = await open('first\nx\nlast\n')
    const result = assertOk(await file.edit({ anchor: at[2], new_string: numbered(5000) }))
    assert.ok(textsOf(result).length < 1000)
    await file.assertEdit({ anchor: `${at[1]}-${at[3]}`, new_string: 'all' }, 'all\n')
  })

  test('it fits 50,000 bytes when 1,000 items land', async () => {
    const { file, at } = await open(numbered(2000))
    const wide = line => `${line} ${'w'.repeat(200)}`
    const odd = Array.from({ length: 1000 }, (_, index) => 2 * index + 1)
    const items = odd.map(line => ({ op: 'set_line', anchor: at[line], new_text: wide(line) }))
    const result = await file.assertEdit(batch(...items), odd.map(line => `${wide(line)}\nline ${line + 1}\n`).join(''))
    // A cut by the host would fall inside a row.
    const lines = new Set(file.text.split('\n'))
    assert.deepEqual(textsOf(result).filter(text => !lines.has(text)), [])
    assert.ok(Buffer.byteLength(result.text) <= 50_000)
    assert.doesNotMatch(result.text, /spill/i)
  })

  for (const [slip, before, text, after] of [
    ['repeats its neighbour', 'f() {\n  a()\n}\n', '  b()\n}', 'f() {\n  b()\n}\n}\n'],
    ['swaps tabs for spaces', 'f() {\n\ta()\n\tz()\n}\n', '    b()', 'f() {\n    b()\n\tz()\n}\n'],
  ]) {
    test(`it warns when new text ${slip}, and repairs nothing`, async () => {
      const { file, at } = await open(before)
      const { meta } = await file.assertEdit({ anchor: at[2], new_string: text }, after)
      assert.equal(meta.warnings.length, 1)
    })
  }
})
