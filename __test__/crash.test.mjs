import assert from 'node:assert/strict'
import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, watch, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { makeHome } from '../scripts/rig/home.mjs'
import { seeded } from '../scripts/rig/random.mjs'
import { scratch } from '../scripts/rig/scratch.mjs'
import { anchorsOf, assertOk } from './support/file.mjs'
import { headless } from './support/hosts.mjs'

const KILLS = 50
const NAMES = ['a', 'b', 'c', 'd', 'e', 'f']
/** One file goes through the child process that writes bytes. */
const encode = (name, text) => (name === 'c' ? Buffer.from(`\ufeff${text}`, 'utf16le') : Buffer.from(text))
const BEFORE = [...NAMES.map(name => encode(name, `${name} stays\n${name} moves\n`)), undefined]
const AFTER = [...NAMES.map(name => encode(name, `${name} stays\n`)), Buffer.from(NAMES.map(name => `${name} moves\n`).join(''))]

test(`${KILLS} kills in a call on seven files leave each whole, lose no text, are reported and can be undone`, async t => {
  const [cwd, below] = [scratch('work'), seeded(4)]
  let { host, agent } = await headless({ t, cwd })
  let halfApplied = 0
  for (let round = 0; round < KILLS; round++) {
    const folder = join(cwd, `round-${round}`)
    const paths = [...NAMES, 'gathered'].map(name => join(folder, name))
    const contents = () => paths.map(path => (existsSync(path) ? readFileSync(path) : undefined))
    mkdirSync(folder)
    NAMES.forEach((_, index) => writeFileSync(paths[index], BEFORE[index]))
    const pages = await agent.callAll(NAMES.map((_, index) => ['read', { file_path: paths[index] }]))
    const edits = pages.map((page, index) => ({ op: 'move', file_path: paths[index], anchor: anchorsOf(page)[2], to_file: paths.at(-1), after: 'end' }))

    // Counting changes in the folder, and not time, spreads the kills over the call on a machine of any speed.
    const watcher = watch(folder)
    const changes = below(2 * paths.length)
    const reached = new Promise(resolve => {
      let count = 0
      watcher.on('change', () => ++count >= changes && resolve())
    })
    agent.send([['edit', { edits }]])
    if (changes > 0) await reached
    await setTimeout(below(6))
    await host.crash()
    watcher.close()
    await once(watcher, 'close')
    ;({ host, agent } = await headless({ t, cwd }))

    const isWritten = contents().map((bytes, index) => {
      const side = [BEFORE, AFTER].findIndex(sides => String(sides[index]) === String(bytes))
      assert.notEqual(side, -1, `round ${round}: ${paths[index]} is not whole`)
      return side === 1
    })
    if (!isWritten.includes(true)) continue
    assert.ok(isWritten.at(-1), `round ${round}: text left its file before it arrived`)
    const { text } = assertOk(await agent.call('read', { file_path: paths[round % NAMES.length] }))
    if (isWritten.includes(false)) {
      halfApplied++
      assert.match(text, /interrupted/)
    }
    assertOk(await agent.call('undo_edit', { file_path: paths[0] }))
    assert.deepEqual(contents(), BEFORE)
  }
  assert.ok(halfApplied >= KILLS / 5, `only ${halfApplied} kills fell between two writes`)
})

test('a host that only boots writes nothing', async t => {
  const { host, home } = await headless({ t, home: makeHome() })
  await host.stop()
  assert.ok(!existsSync(join(home, 'plugins/dsh-hashline')))
})
