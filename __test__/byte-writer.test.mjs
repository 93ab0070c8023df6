// The confined child that writes bytes outlives a call. Nothing may depend on that.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { scratch } from '../scripts/rig/scratch.mjs'
import { headless } from './support/hosts.mjs'

const utf16 = text => Buffer.from(`\ufeff${text}`, 'utf16le')
const withPgrep = { skip: spawnSync('pgrep').error && 'it needs pgrep' }
const notOnWindows = { skip: process.platform === 'win32' && 'Windows cannot rename a folder that is in use' }

const childrenOf = ({ pid }) => spawnSync('pgrep', ['-P', String(pid)], { encoding: 'utf8' }).stdout.match(/\d+/g) ?? []

test('one child, started by the read, writes several large versions', withPgrep, async t => {
  const { host, open } = await headless({ t })
  const rest = 'filler\n'.repeat(200_000)
  const { file, at } = await open(utf16(`a\nb\n${rest}`))
  const started = childrenOf(host)
  assert.equal(started.length, 1)
  await file.assertEdit({ anchor: at[1], new_string: 'A' }, utf16(`A\nb\n${rest}`))
  await file.assertEdit({ anchor: at[2], new_string: 'B' }, utf16(`A\nB\n${rest}`))
  assert.deepEqual(childrenOf(host), started)
})

test('a child that died while idle is replaced', withPgrep, async t => {
  const { host, open } = await headless({ t })
  const { file, at } = await open(utf16('a\n'))
  process.kill(Number(childrenOf(host)[0]), 'SIGKILL')
  while (childrenOf(host).length > 0) await setTimeout(10)
  await file.assertEdit({ anchor: at[1], new_string: 'A' }, utf16('A\n'))
})

test('after the workspace was replaced, the edit lands in the new one', notOnWindows, async t => {
  const { cwd, open } = await headless({ t })
  const { file, at } = await open(utf16('a\nb\n'))
  await file.assertEdit({ anchor: at[1], new_string: 'A' }, utf16('A\nb\n'))
  const old = join(scratch('old'), 'work')
  renameSync(cwd, old)
  cpSync(old, cwd, { recursive: true })
  await file.assertEdit({ anchor: at[2], new_string: 'B' }, utf16('A\nB\n'))
  assert.deepEqual(readFileSync(file.disk.replace(cwd, old)), utf16('A\nb\n'))
})

test('an idle child does not keep a finished host running', { timeout: 60_000 }, async t => {
  const { host, agent, open } = await headless({ t })
  const { file, at } = await open(utf16('a\n'))
  await file.assertEdit({ anchor: at[1], new_string: 'A' }, utf16('A\n'))
  const ended = once(host.ended, 'abort')
  agent.finish()
  await ended
  assert.doesNotMatch(host.log.join('\n'), /error/i)
})
