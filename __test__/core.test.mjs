// The example in docs/core.md, in a project that has installed the tarball and has no DSH.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../scripts/lib/paths.mjs'
import { npm } from '../scripts/lib/run.mjs'
import { bundlePath } from '../scripts/rig/home.mjs'
import { anchorOf } from '../scripts/rig/rows.mjs'
import { scratch } from '../scripts/rig/scratch.mjs'

const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/core.md'), 'utf8'))
const cwd = scratch('project')
npm(['install', '--prefix', cwd, '--offline', '--no-audit', '--silent', bundlePath()], { cwd })
writeFileSync(join(cwd, 'example.mjs'), example)

test('the example edits its file', () => {
  writeFileSync(join(cwd, 'config.js'), 'let timeout = 10\nlet retries = 3\n')
  const text = execFileSync(process.execPath, ['example.mjs'], { cwd, encoding: 'utf8' })
  assert.equal(readFileSync(join(cwd, 'config.js'), 'utf8'), 'let timeout = 10\nlet retries = 5\n')
  assert.match(anchorOf({ text }, 'let retries = 5'), /^2/)
})

test('the types accept the example, and reject a wrong argument', () => {
  writeFileSync(join(cwd, 'wrong.mjs'), "import { Engine } from 'dsh-hashline/core'\n// @ts-expect-error\nnew Engine().session(7)\n")
  const options = ['--noEmit', '--allowJs', '--checkJs', '--strict', '--module', 'nodenext', '--types', 'node']
  const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), ...options, '--typeRoots', join(ROOT, 'node_modules/@types')]
  assert.equal(execFileSync(process.execPath, [...tsc, 'example.mjs', 'wrong.mjs'], { cwd, encoding: 'utf8' }), '')
})
