import assert from 'node:assert/strict'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { scratch } from '../scripts/rig/scratch.mjs'
import { headless, settings, web } from './support/hosts.mjs'

const DENIED = /\[HASHLINE_SHELL_GUARD\]/
const SHELL = process.platform === 'win32' ? 'pwsh' : 'bash'

const run = (agent, command, more) => agent.call(SHELL, { command, description: 'A command', ...more })

describe('the shell guard', async () => {
  const host = await web()
  const path = join(host.cwd, 'f')
  const content = () => readFileSync(path, 'utf8').trim()
  let agent = await host.newAgent()

  async function configure(section) {
    writeFileSync(path, 'old\n')
    await host.rpc('settings.replace', { ns: 'hashline', section })
    agent = await host.nextTurn(agent)
  }

  test('is off by default', async () => {
    await configure({})
    await run(agent, 'echo new > f')
    assert.equal(content(), 'new')
  })

  test('denies a write before any of the command runs, and the tool that it names works', async () => {
    await configure({ shellGuard: 'edits' })
    const { text, isError } = await run(agent, 'mkdir made; echo new > f')
    assert.equal(isError, true)
    assert.match(text, DENIED)
    assert.match(text, /`> f`.*`edit`.*`write`/)
    assert.deepEqual([content(), existsSync(join(host.cwd, 'made'))], ['old', false])
    await agent.call('read', { file_path: 'f' })
    await agent.call('edit', { file_path: 'f', old_string: 'old', new_string: 'new' })
    assert.equal(content(), 'new')
  })

  test('lets reads, removals and writes outside the workspace through under edits', async () => {
    await configure({ shellGuard: 'edits' })
    assert.match((await run(agent, 'cat f')).text, /old/)
    assert.doesNotMatch((await run(agent, 'echo new > f', { workdir: scratch('outside') })).text, DENIED)
    await run(agent, 'rm f')
    assert.equal(existsSync(path), false)
  })

  test('denies removals and what does not parse under strict', async () => {
    await configure({ shellGuard: 'strict' })
    assert.match((await run(agent, 'rm f')).text, /`rm f`.*ask the user/)
    assert.match((await run(agent, '('.repeat(50_000))).text, /could not be parsed/)
    assert.equal(content(), 'old')
  })

  test('speaks of the tools and in the language that the agent has', async () => {
    await configure({ shellGuard: 'edits', replaceBuiltinEdit: false, zhPrompt: true })
    assert.match((await run(agent, 'echo new > f')).text, /请改用 `hashline_edit`/)
  })

  test('skips an agent that lacks the edit tool', async () => {
    await configure({ shellGuard: 'strict' })
    const minimal = await host.newAgent('minimal')
    await run(minimal, 'echo new > f')
    assert.equal(content(), 'new')
  })

  test('stops with the plugin', async () => {
    await configure({ shellGuard: 'strict', enabled: false })
    await run(agent, 'echo new > f')
    assert.equal(content(), 'new')
  })
})

test('the guard sees the shell calls of a program', async t => {
  const { agent, cwd } = await headless({ t, patch: [settings({ shellGuard: 'edits' })], env: { DSH_TOOLS_MODE: 'code' } })
  const code = `return tools.${SHELL}({ command: 'echo new > f', description: 'A command' }).catch(error => error.message)`
  assert.match((await agent.call('run_code', { code, description: 'A program' })).text, DENIED)
  assert.equal(existsSync(join(cwd, 'f')), false)
})
