import assert from 'node:assert/strict'
import { chmodSync, readdirSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { test } from 'node:test'
import { headless } from './support/hosts.mjs'

const { open } = await headless()

const set = (line, new_string) => at => ({ anchor: at[line], new_string })
const item = (op, line, new_text) => at => ({ edits: [{ op, anchor: at[line], new_text }] })
const literal = (old_string, new_string) => () => ({ old_string, new_string })
const ESCAPES = String.raw`p("a\n", 'C:\tmp', '$&', '{{x}}')`
const LOOK_ALIKES = '- a\n+ b\n1: one\n77zq|v'

for (const [name, before, args, after] of [
  ['a BOM stays when the first line is replaced', '\ufeffa\nb\n', set(1, 'A'), '\ufeffA\nb\n'],
  ['a BOM stays first when a line is inserted at the top', '\ufeffa\n', item('insert_before', 1, 'z'), '\ufeffz\na\n'],
  ['a BOM stays through a literal edit', '\ufeffa\n', literal('a', 'b'), '\ufeffb\n'],
  ['CRLF spreads to new lines', 'a\r\nb\r\n', set(1, 'x\ny'), 'x\r\ny\r\nb\r\n'],
  ['CR spreads to new lines in a file that has only CR', 'a\rb\r', set(1, 'x\ny'), 'x\ry\rb\r'],
  ['CRLF in new text takes the ending of the line', 'a\nb\n', set(1, 'x\r\ny'), 'x\ny\nb\n'],
  ['among mixed endings a replacement takes that of its line', 'a\r\nb\nc\r\n', set(2, 'x\ny'), 'a\r\nx\ny\nc\r\n'],
  ['among mixed endings an insert takes that of its anchor', 'a\nb\r\nc\n', item('insert_after', 2, 'x'), 'a\nb\r\nx\r\nc\n'],
  ['a literal with LF matches CRLF', 'a\r\nb\r\nc\n', literal('a\nb', 'x\ny'), 'x\r\ny\r\nc\n'],
  ['a stray CR stays', 'a\nprintf "x\ry"\n', set(1, 'A'), 'A\nprintf "x\ry"\n'],
  ['a missing final newline stays missing after a replacement', 'a\nb', set(2, 'B'), 'a\nB'],
  ['a missing final newline stays missing after an insert', 'a\r\nb', item('insert_after', 2, 'c'), 'a\r\nb\r\nc'],
  ['a missing final newline stays missing after a delete', 'a\nb', item('delete', 2), 'a'],
  ['text that declares a final newline adds it', 'a\nb', set(2, 'B\n'), 'a\nB\n'],
  ['escapes and dollars are written as given', 'x\ny\n', set(1, ESCAPES), `${ESCAPES}\ny\n`],
  ['text that looks like a diff or a row is written as given', 'x\ny\n', set(1, LOOK_ALIKES), `${LOOK_ALIKES}\ny\n`],
  ['indentation and trailing spaces are written as given', 'if a:\n    b()\n', set(2, 'b()  '), 'if a:\nb()  \n'],
  ['wide characters around a match stay', '🛒 总价 = 1 e\u0301\n', literal('1', '𝟚'), '🛒 总价 = 𝟚 e\u0301\n'],
]) {
  test(name, async () => {
    const { file, at } = await open(before)
    await file.assertEdit(args(at), after)
  })
}

test('a word is replaced inside a 300 KB line', async () => {
  const line = word => `${'a'.repeat(150_000)}${word}${'b'.repeat(150_000)}\n`
  const { file, at } = await open(line('K=1'))
  await file.assertEdit({ anchor: at[1], old_string: 'K=1', new_string: 'K=2' }, line('K=2'))
})

test('an edit keeps the mode of the file and leaves nothing beside it', async () => {
  const { file, at } = await open('a\n')
  chmodSync(file.disk, 0o755)
  const { mode } = statSync(file.disk)
  await file.assertEdit(set(1, 'A')(at), 'A\n')
  assert.equal(statSync(file.disk).mode, mode)
  assert.deepEqual(readdirSync(dirname(file.disk)), ['file.txt'])
})
