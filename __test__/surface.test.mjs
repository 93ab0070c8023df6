import assert from 'node:assert/strict'
import { test } from 'node:test'
import { assertRefused, textsOf } from './support/file.mjs'
import { fixture, headless, settings } from './support/hosts.mjs'
import {
  assertNamesOnlyVisibleTools, assertReplaced, assertSideBySide, globalNames, isAnchored, stockSurface, toolOf,
} from './support/surface.mjs'

const FILTERS = {
  no_edit: { deny: ['edit', 'write', 'str_replace_editor'] },
  only_read: { allow: ['read'] },
  no_files: { allow: ['glob'] },
}
const limitedSubagents = {
  insert: Object.entries(FILTERS).map(([toolName, toolFilter]) => (
    { id: toolName, name: '@deepseek-ai/dsh-tool-subagent', config: { provider: 'spawn', toolName, toolFilter } }
  )),
}

const replaced = await headless({ patch: [limitedSubagents] })
const beside = await headless({ patch: [limitedSubagents, settings({ replaceBuiltinEdit: false })] })
const stock = await stockSurface(replaced.cwd)
const stockSection = tool => stock.systemPrompt.split('\n').find(line => line.startsWith(`Use the ${tool} tool`))

test('by default read and edit are replaced, and the global names cannot be called', async () => {
  assertReplaced(replaced.agent)
  assertRefused(await replaced.create('a\n').through(replaced.agent, 'hashline_').read())
})

test('the prompt sections of read and edit are replaced, and write stays as it was', () => {
  const { agent } = replaced
  assert.match(agent.systemPrompt, /anchor/)
  assert.deepEqual(['read', 'edit', 'write'].map(tool => agent.systemPrompt.includes(stockSection(tool))), [false, false, true])
  assert.deepEqual(toolOf(agent, 'write'), toolOf(stock, 'write'))
})

test('every schema has an object at its root and no oneOf', () => {
  const ours = [toolOf(replaced.agent, 'read'), toolOf(replaced.agent, 'edit'), ...globalNames(beside.agent).map(name => toolOf(beside.agent, name))]
  for (const { parameters } of ours) {
    assert.equal(parameters.type, 'object')
    assert.doesNotMatch(JSON.stringify(parameters), /"oneOf"/)
  }
})

test('a healthy start logs nothing', () => {
  assert.deepEqual(replaced.host.log.filter(line => line.includes('hashline')), [])
})

test('without replaceBuiltinEdit the global tools work beside the untouched tools of the host', async () => {
  const { agent, create } = beside
  assertSideBySide(agent)
  for (const name of ['read', 'edit']) assert.deepEqual(toolOf(agent, name), toolOf(stock, name))
  const builtin = create('a\nb\n')
  const anchored = builtin.through(agent, 'hashline_')
  const at = await anchored.anchors()
  await builtin.assertEdit({ old_string: 'a', new_string: 'A' }, 'A\nb\n')
  await anchored.assertEdit({ anchor: at[2], new_string: 'B' }, 'A\nB\n')
})

test('hashline_edit leaves a bare literal to the edit of the host', async () => {
  const builtin = beside.create('a\n')
  const anchored = builtin.through(beside.agent, 'hashline_')
  await anchored.read()
  const args = { old_string: 'a', new_string: 'b' }
  assert.match((await anchored.assertRefusal(args, 'HASHLINE_BAD_REQUEST')).text, /\bedit\b/)
  await builtin.assertEdit(args, 'b\n')
})

for (const tool of ['subagent', 'subagent_fork']) {
  test(`an agent from ${tool} has the tools in its first request, and the parent's anchors outlive its edit`, async () => {
    const { file, at } = await replaced.open('a\nb\n')
    await replaced.agent.delegate(async child => {
      assertReplaced(child)
      const theirs = file.through(child)
      await theirs.assertRefusal({ anchor: at[1], new_string: 'unseen' }, 'HASHLINE_UNKNOWN_ANCHOR')
      await theirs.assertEdit({ anchor: (await theirs.anchors())[1], new_string: 'x\ny' }, 'x\ny\nb\n')
    }, tool)
    await file.assertEdit({ anchor: at[2], new_string: 'B' }, 'x\ny\nB\n')
  })
}

for (const [column, { agent, create }] of Object.entries({ 'with': replaced, 'without': beside })) {
  for (const [tool, filter] of Object.entries(FILTERS)) {
    test(`${column} replaceBuiltinEdit, an agent limited by ${JSON.stringify(filter)} gains no edit tool`, async () => {
      await agent.delegate(async child => {
        assert.deepEqual(child.toolNames.filter(name => /^(hashline_)?(edit|undo)/.test(name)), [])
        assert.equal(child.toolNames.includes('read'), tool !== 'no_files')
        assertNamesOnlyVisibleTools(child)
        const file = create('a\n')
        for (const prefix of ['', 'hashline_']) {
          await file.through(child, prefix).assertRefusal({ edits: [{ op: 'insert_after', anchor: 'end', new_text: 'b' }] })
        }
      }, tool)
    })
  }
}

test('when another plugin owns edit, the whole group rolls back', async t => {
  const { agent, create } = await headless({ t, patch: [fixture('own-edit-tool')] })
  assert.ok(!isAnchored(agent))
  assert.equal((await agent.call('edit', {})).text, 'the other plugin answered')
  assert.deepEqual(toolOf(agent, 'read'), toolOf(stock, 'read'))
  for (const tool of ['read', 'edit']) assert.ok(agent.systemPrompt.includes(stockSection(tool)))
  assertSideBySide(agent)
  assert.deepEqual(textsOf(await create('a\n').through(agent, 'hashline_').read()), ['a'])
})
