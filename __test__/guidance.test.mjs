import assert from 'node:assert/strict'
import { globSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterEach, test } from 'node:test'
import { makeHome } from '../scripts/rig/home.mjs'
import { headless, settings, web } from './support/hosts.mjs'
import { until } from './support/until.mjs'

const BUILT_IN_READ = /Use the read tool, not shell commands/

const host = await web()
const folderIn = home => join(home, 'plugins', 'dsh-hashline')
const promptOf = async preset => (await host.newAgent(preset)).systemPrompt

function put(name, content, home = host.home) {
  const path = join(folderIn(home), name)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return path
}

afterEach(() => {
  for (const preset of ['default', 'standard', 'cordis']) rmSync(join(folderIn(host.home), preset), { recursive: true, force: true })
})

test('nothing is seeded, and the built-in text applies', async () => {
  assert.match(await promptOf(), BUILT_IN_READ)
  assert.deepEqual(globSync('**/*.md', { cwd: folderIn(host.home) }), [])
})

test('each section comes from the preset, then from default, then from the plugin, in the first request', async () => {
  put('standard/read.md', 'READ for standard')
  put('default/read.md', 'READ for all')
  put('default/edit.md', 'EDIT for all')
  put('cordis/grep.md', 'GREP for cordis')
  put('cordis/undo.md', 'UNDO for cordis')
  const ownLines = prompt => prompt.match(/^[A-Z]{4} for .*/gm).toSorted()
  const standard = await promptOf('standard')
  assert.deepEqual(ownLines(standard), ['EDIT for all', 'READ for standard'])
  assert.doesNotMatch(standard, BUILT_IN_READ)
  assert.match(standard, /Use the grep tool, not a shell search/)
  assert.deepEqual(ownLines(await promptOf('cordis')), ['EDIT for all', 'GREP for cordis', 'READ for all', 'UNDO for cordis'])
  assert.doesNotMatch(await promptOf('minimal'), /for all/)
})

test('a switch of preset brings the files of the new one', async () => {
  put('cordis/read.md', 'READ for cordis')
  const id = await host.create('standard')
  await host.selectPreset(id, 'cordis')
  assert.match((await host.prompt(id)).systemPrompt, /READ for cordis/)
})

test('a changed file reaches new agents, and leaves a running one alone', async () => {
  const running = await host.newAgent()
  put('default/read.md', 'Newer advice')
  assert.match(await promptOf(), /Newer advice/)
  assert.equal((await host.nextTurn(running)).systemPrompt, running.systemPrompt)
})

test('order moves a section, and alone it moves the built-in text', async () => {
  put('default/undo.md', '---\norder: -500 # before everything\n---\n\nFirst of all\n')
  put('default/read.md', '---\norder: -400\n---\n')
  assert.match(await promptOf(), /^First of all\n\nUse the read tool, not shell commands/)
})

test('an empty file removes the section', async () => {
  put('default/read.md', '\n')
  assert.doesNotMatch(await promptOf(), /^Use the read tool/m)
})

for (const encoding of ['utf8', 'utf16le']) {
  test(`a file saved on Windows as ${encoding} works the same`, async () => {
    put('default/edit.md', Buffer.from('\ufeff---\r\norder: -500\r\n---\r\nOne\r\n二\r\n', encoding))
    assert.match(await promptOf(), /^One\n二\n\n/)
  })
}

test('braces and rules reach the model as they were written', async () => {
  const text = 'Keep {{name}}, {{ a b }}, {{{x}}}, {{cwd}} and {{\n---\norder: 1\n---\nas they are, and $& too.'
  put('default/edit.md', text)
  assert.ok((await promptOf()).includes(text))
})

for (const [fault, content, cause] of [
  ['broken YAML', '---\norder: [1\n---\nBad', /line \d/],
  ['an order that is no number', '---\norder: soon\n---\nBad', /order must be a number/],
  ['a misspelt key', '---\nordr: 1\n---\nBad', /only "order/],
  ['unclosed front matter', '---\norder: 1\nBad', /no closing/],
  ['another encoding', Buffer.from('Bad caf\xe9 text', 'latin1'), /not valid/],
]) {
  test(`a file with ${fault} logs its cause and gives way to the next`, async () => {
    const path = put('standard/read.md', content)
    put('default/read.md', 'The fallback')
    const prompt = await promptOf('standard')
    assert.match(prompt, /The fallback/)
    assert.doesNotMatch(prompt, /^Bad/m)
    await until(() => host.host.log.some(line => line.includes(path) && cause.test(line)))
  })
}

test('an agent with no preset gets default, under the hashline_ names too', async t => {
  const home = makeHome()
  put('default/edit.md', '---\norder: -500\n---\nMy own advice', home)
  const { agent } = await headless({ t, home, patch: [settings({ replaceBuiltinEdit: false })] })
  assert.match(agent.systemPrompt, /^My own advice\n/)
  assert.match(agent.systemPrompt, /Use the hashline_read tool/)
  assert.doesNotMatch(agent.systemPrompt, /Use the hashline_edit tool/)
})
