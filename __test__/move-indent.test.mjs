import { test } from 'node:test'
import { anchorsOf, numbered } from './support/file.mjs'
import { headless } from './support/hosts.mjs'

const { create, open } = await headless()

test('moved lines keep their anchors, and copies get their own', async () => {
  const { file, at } = await open('a\nb\nc\n')
  await file.assertEdit({ edits: [{ op: 'move', anchor: `${at[1]}-${at[2]}`, after: 'end' }] }, 'c\na\nb\n')
  const copied = await file.assertEdit({ edits: [{ op: 'copy', anchor: at[2], before: 'start' }] }, 'b\nc\na\nb\n')
  await file.assertEdit({ anchor: at[2], new_string: 'moved' }, 'b\nc\na\nmoved\n')
  await file.assertEdit({ anchor: anchorsOf(copied)[1], new_string: 'copy' }, 'copy\nc\na\nmoved\n')
})

test('a destination inside the moved range is refused', async () => {
  const { file, at } = await open('a\nb\nc\nd\n')
  await file.assertRefusal({ edits: [{ op: 'move', anchor: `${at[1]}-${at[3]}`, after: at[2] }] }, 'HASHLINE_OVERLAP')
})

test('the inside of a moved range need not be shown, but must be unchanged', async () => {
  const file = create(numbered(6))
  const [first, last] = [await file.anchors({ offset: 1, limit: 1 }), await file.anchors({ offset: 5, limit: 1 })]
  const move = { edits: [{ op: 'move', anchor: `${first[1]}-${last[5]}`, after: 'end' }] }
  file.put(numbered(6).replace('line 3', 'THEIRS'))
  await file.assertRefusal(move, 'HASHLINE_RANGE_STALE')
  await file.assertEdit(move, 'line 6\nline 1\nline 2\nTHEIRS\nline 4\nline 5\n')
})

for (const [name, unit] of [['tabs', '\t'], ['two spaces', '  '], ['four spaces', '    ']]) {
  test(`indent shifts by the file's own unit of ${name}, and not past the margin`, async () => {
    const body = depth => `f {\n${unit.repeat(depth)}a\n\n${unit.repeat(depth)}b\n}\n`
    const { file, at } = await open(body(1))
    const indent = by => ({ edits: [{ op: 'indent', anchor: `${at[2]}-${at[4]}`, by }] })
    await file.assertRefusal(indent(-2), 'HASHLINE_BAD_REQUEST')
    await file.assertEdit(indent(2), body(3))
  })
}
