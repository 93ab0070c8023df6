// Every change here reaches an agent that already exists, with no restart.
import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, test } from 'node:test'
import { anchorOf } from '../scripts/rig/rows.mjs'
import { numbered, textsOf } from './support/file.mjs'
import { web } from './support/hosts.mjs'
import { assertReplaced, assertSideBySide, globalNames, isAnchored, surfaceOf, toolOf } from './support/surface.mjs'
import { until } from './support/until.mjs'

const HAN = /\p{Script=Han}/u

const host = await web()
let agent = await host.newAgent()

async function configure(section) {
  await host.rpc('settings.replace', { ns: 'hashline', section })
  agent = await host.nextTurn(agent)
}

beforeEach(() => configure({}))

test('the defaults are as documented', async () => {
  const { namespaces } = await host.rpc('settings.describe', {})
  assert.partialDeepStrictEqual(namespaces.find(({ ns }) => ns === 'hashline').value, {
    enabled: true,
    replaceBuiltinEdit: true,
    anchorsOnly: false,
    anchorStyle: 'word',
    hashLength: 4,
    readLimit: 2000,
    contextLines: 2,
    zhPrompt: false,
  })
})

test('enabled takes everything away and brings the same back', async () => {
  const before = surfaceOf(agent)
  await configure({ enabled: false })
  assert.ok(!isAnchored(agent))
  assert.deepEqual(globalNames(agent), [])
  assert.doesNotMatch(agent.systemPrompt, /anchor|hashline_/)
  await configure({})
  assert.deepEqual(surfaceOf(agent), before)
})

test('replaceBuiltinEdit swaps the column, and anchors carry over', async () => {
  const { file, at } = await host.open(agent, 'a\nb\n')
  await configure({ replaceBuiltinEdit: false })
  assertSideBySide(agent)
  await file.through(agent, 'hashline_').assertEdit({ anchor: at[1], new_string: 'A' }, 'A\nb\n')
  await configure({})
  assertReplaced(agent)
  await file.through(agent).assertEdit({ anchor: at[2], new_string: 'B' }, 'A\nB\n')
})

test('anchorsOnly refuses a bare literal, and the prompt follows', async () => {
  const { systemPrompt } = agent
  await configure({ anchorsOnly: true })
  assert.notEqual(agent.systemPrompt, systemPrompt)
  const { file, at } = await host.open(agent, 'a\n')
  const literal = { old_string: 'a', new_string: 'b' }
  await file.assertRefusal(literal, 'HASHLINE_BAD_REQUEST')
  await file.assertEdit({ ...literal, anchor: at[1] }, 'b\n')
})

for (const hashLength of [4, 6]) {
  test(`hex anchors are ${hashLength} digits of the SHA-256 of the line and its ending`, async () => {
    await configure({ anchorStyle: 'hex', hashLength })
    const { file, at } = await host.open(agent, 'a\nb\r\n')
    const digest = line => createHash('sha256').update(line).digest('hex').slice(0, hashLength)
    assert.deepEqual(at, { 1: `1:${digest('a\n')}`, 2: `2:${digest('b\r\n')}` })
    await file.assertEdit({ anchor: `${at[1]}-${at[2]}`, new_string: 'x' }, 'x\n')
  })
}

test('an anchor outlives a change of style', async () => {
  const { file, at } = await host.open(agent, 'a\nb\n')
  await configure({ anchorStyle: 'hex' })
  const result = await file.through(agent).assertEdit({ anchor: at[2], new_string: 'B' }, 'a\nB\n')
  assert.match(anchorOf(result, 'B'), /^2:[0-9a-f]{4}$/)
})

test('readLimit and contextLines size the windows', async () => {
  await configure({ readLimit: 5, contextLines: 1 })
  const { file, at } = await host.open(agent, numbered(9))
  assert.equal(Object.keys(at).length, 5)
  file.put(numbered(9).replace('line 3', 'three'))
  const refusal = await file.assertRefusal({ anchor: at[3], new_string: 'X' }, 'HASHLINE_STALE_ANCHOR')
  assert.deepEqual(textsOf(refusal), ['line 2', 'three', 'line 4'])
})

test('zhPrompt turns prompts, descriptions, results and refusals Chinese, and keeps names and codes', async () => {
  assert.doesNotMatch(agent.systemPrompt, HAN)
  await configure({ zhPrompt: true })
  assertReplaced(agent)
  const { file, at } = await host.open(agent, 'a\nb\n')
  for (const text of [
    agent.systemPrompt,
    toolOf(agent, 'read').description,
    toolOf(agent, 'edit').description,
    (await file.read()).text,
    (await file.assertEdit({ anchor: at[1], new_string: 'A' }, 'A\nb\n')).text,
    (await file.assertRefusal({ anchor: at[1], new_string: 'Z' }, 'HASHLINE_STALE_ANCHOR')).text,
  ]) assert.match(text, HAN)
})

test('a value out of range is rejected, and the tools stay', async () => {
  for (const section of [{ anchorStyle: 'runes' }, { hashLength: 0 }, { readLimit: 0 }, { readLimit: 1.5 }, { contextLines: -1 }]) {
    await assert.rejects(configure(section), new RegExp(Object.keys(section)[0]))
  }
  agent = await host.nextTurn(agent)
  assertReplaced(agent)
})

test('a change to settings.yaml by hand applies too', async () => {
  writeFileSync(join(host.home, 'settings.yaml'), 'hashline:\n  replaceBuiltinEdit: false\n')
  await until(async () => {
    agent = await host.nextTurn(agent)
    return !isAnchored(agent)
  })
  assertSideBySide(agent)
})
