import assert from 'node:assert/strict'
import { test } from 'node:test'
import { settings, web } from './support/hosts.mjs'
import { assertNamesOnlyVisibleTools, assertReplaced, assertSideBySide } from './support/surface.mjs'

const MINIMAL = [process.platform === 'win32' ? 'pwsh' : 'bash', 'str_replace_editor']

for (const [column, replaceBuiltinEdit, assertColumn, prefix] of [
  ['with', true, assertReplaced, ''],
  ['without', false, assertSideBySide, 'hashline_'],
]) {
  test(`${column} replaceBuiltinEdit`, async t => {
    const host = await web({ t, patch: [settings({ replaceBuiltinEdit })] })

    async function agentAfter(first, ...switches) {
      const id = await host.create(first)
      for (const preset of switches) await host.selectPreset(id, preset)
      return host.prompt(id)
    }

    async function assertEdits(agent) {
      assertColumn(agent)
      const file = (await host.open(agent, 'a\n')).file.through(agent, prefix)
      await file.assertEdit({ anchor: (await file.anchors())[1], new_string: 'A' }, 'A\n')
    }

    function assertMinimal(agent) {
      assert.deepEqual(agent.toolNames, MINIMAL)
      assertNamesOnlyVisibleTools(agent)
    }

    await t.test('the standard preset has the tools', async () => assertEdits(await agentAfter('standard')))
    await t.test('the cordis preset has the tools', async () => assertEdits(await agentAfter('cordis')))
    await t.test('the minimal preset keeps its own two', async () => assertMinimal(await agentAfter('minimal')))
    await t.test('a switch to minimal takes them away', async () => assertMinimal(await agentAfter('standard', 'minimal')))
    await t.test('a switch from minimal brings them', async () => assertEdits(await agentAfter('minimal', 'standard')))
    await t.test('a switch there and back restores them', async () => assertEdits(await agentAfter('standard', 'minimal', 'standard')))
    await t.test('a change of settings leaves a minimal agent alone', async () => {
      const agent = await agentAfter('standard', 'minimal')
      await host.rpc('settings.update', { ns: 'hashline', patch: { replaceBuiltinEdit: !replaceBuiltinEdit } })
      assertMinimal(await host.nextTurn(agent))
    })
  })
}
