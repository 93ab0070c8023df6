// Every other feature, beside the built-in calls that do the same job.
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { sourceFiles, sourceLines, textOf, uniqueLines } from './corpus.mjs'
import { anchorsIn, changed, INSTRUMENTS, lineEdit } from './edits.mjs'
import { interleave, startSide, withSides } from './sides.mjs'
import { median, printTable, ratio, sum } from './table.mjs'

/** @import { Side } from './sides.mjs' */
/** @import { Call } from '../rig/agent.mjs' */

/**
 * @typedef {object} Feature
 * @property {string} name
 * @property {number} [rounds]
 * @property {object[]} [patch] For our host.
 * @property {() => (side: Side, round: number) => Promise<{ ms: number, stallMs: number }[]>} prepare The step gives the calls that count.
 */

const SEED = Number(process.env.BENCH_SEED ?? 1)
const ROUNDS = 15

/**
 * Less time than a model takes to answer, but enough for the parse that a read starts.
 * @param {number} lines
 */
const modelAnswers = lines => setTimeout(50 + lines / 100)

/** @param {number} count */
const counted = count => count.toLocaleString('en')

/**
 * Puts a new file in place and shows the agent one line of it. Returns the call that changes that line.
 * @param {Side} side
 * @param {string} path
 * @param {string | Buffer} content
 * @param {{ line: number, text: string }} target
 */
async function opened(side, path, content, { line, text }) {
  side.put(path, content)
  const read = await side.call('read', { file_path: path, offset: line + 1, limit: 1 })
  return lineEdit(path, text, anchorsIn(read).get(line))
}

/**
 * @param {number} size
 * @param {(source: { text: string, target: { line: number, text: string } }, side: Side, path: string) => ReturnType<ReturnType<Feature['prepare']>>} step
 * @returns {Feature['prepare']}
 */
const onSource = (size, step) => () => {
  const lines = sourceLines(size, SEED)
  const targets = uniqueLines(lines, ROUNDS).map(line => ({ line, text: lines[line] }))
  return (side, round) => step({ text: textOf(lines), target: targets[round] }, side, `file-${round}.js`)
}

/** @type {(size: number) => Feature[]} */
const atSize = size => [
  {
    name: `First read of a page, ${counted(size)} lines`,
    prepare: onSource(size, ({ text }, side, path) => (side.put(path, text), side.all([['read', { file_path: path }]]))),
  },
  {
    name: `First edit, straight after the first read, ${counted(size)} lines`,
    prepare: onSource(size, async ({ text, target }, side, path) => side.all([await opened(side, path, text, target)])),
  },
  {
    name: `First edit, which breaks the syntax, ${counted(size)} lines`,
    prepare: onSource(size, async ({ text, target }, side, path) => {
      const [, args] = await opened(side, path, text, target)
      await modelAnswers(size)
      return side.all([['edit', { .../** @type {object} */ (args), new_string: `${target.text} (` }]])
    }),
  },
  {
    name: `Edit after an outside change, ${counted(size)} lines (built-in: read, edit)`,
    prepare: onSource(size, async ({ text, target }, side, path) => {
      const edit = await opened(side, path, text, target)
      await modelAnswers(size)
      side.put(path, `// a new header\n${text}// and a footer\n`)
      return side.all(side.isOurs ? [edit] : [['read', { file_path: path, offset: target.line + 2, limit: 1 }], edit])
    }),
  },
  {
    name: `First outline, ${counted(size)} lines (built-in: read a page)`,
    prepare: onSource(size, ({ text }, side, path) => (side.put(path, text), side.all([['read', { file_path: path, ...(side.isOurs && { outline: true }) }]]))),
  },
  {
    name: `Undo, ${counted(size)} lines (built-in: edit it back)`,
    prepare: onSource(size, async ({ text, target }, side, path) => {
      await side.all([await opened(side, path, text, target)])
      return side.all([side.isOurs ? ['undo_edit', {}] : ['edit', { file_path: path, old_string: changed(target.text), new_string: target.text }]])
    }),
  },
  {
    name: `Write, ${counted(size)} lines`,
    rounds: 7,
    prepare: onSource(size, async ({ text, target }, side, path) => {
      await opened(side, path, text, target)
      await modelAnswers(size)
      return side.all([['write', { file_path: path, content: text.replace(target.text, () => changed(target.text)) }]])
    }),
  },
  {
    name: `GBK edit, ${counted(size)} lines (built-in: the same text in UTF-8)`,
    prepare: () => async (side, round) => {
      const comment = side.isOurs ? Buffer.from('d5e2cac7d2bbb8f6d6d0cec4cec4bcfe', 'hex') : Buffer.from('这是一个中文文件')
      const content = Buffer.concat(Array.from({ length: size }, (_, line) => [Buffer.from(`key_${line} = 1 # `), comment, Buffer.from('\n')]).flat())
      const edit = await opened(side, `file-${round}.ini`, content, { line: 99, text: 'key_99 = 1 # 这是一个中文文件' })
      await modelAnswers(size)
      return side.all([edit])
    },
  },
  {
    name: `Edit among ${counted(size)} identical lines, after an outside change (built-in: read, edit)`,
    prepare: () => async (side, round) => {
      const [path, half] = [`file-${round}.txt`, 'the same line\n'.repeat(size / 2)]
      const edit = await opened(side, path, `${half}the odd one\n${half}`, { line: size / 2, text: 'the odd one' })
      side.put(path, `the same line\n${half}the odd one\n${half}`)
      return side.all(side.isOurs ? [edit] : [['read', { file_path: path, offset: size / 2 + 2, limit: 1 }], edit])
    },
  },
]

/**
 * One call of ours, or a built-in call for each change.
 * @param {Side} side
 * @param {Call[]} edits
 */
function together(side, edits) {
  const item = (/** @type {any} */ { new_string: new_text, ...rest }) => ({ op: 'set_line', ...rest, new_text })
  return side.all(side.isOurs ? [['edit', { edits: edits.map(([, args]) => item(args)) }]] : edits)
}

/** @type {(count: number, size: number) => Feature} */
const batch = (count, size) => ({
  name: `${counted(count)} changes in ${counted(size)} lines (built-in: an edit each)`,
  rounds: 3,
  prepare() {
    const lines = sourceLines(size, SEED)
    const targets = uniqueLines(lines, count)
    return async (side, round) => {
      const file_path = `file-${round}.js`
      side.put(file_path, textOf(lines))
      const pages = await side.all(Array.from({ length: size / 250 }, (_, page) => ['read', { file_path, offset: page * 250 + 1, limit: 250 }]))
      const anchors = anchorsIn(...pages)
      return together(side, targets.map(line => lineEdit(file_path, lines[line], anchors.get(line))))
    }
  },
})

/** @type {(count: number) => Feature} */
const manyFiles = count => ({
  name: `${count} files in a call (built-in: an edit each)`,
  rounds: 7,
  prepare() {
    const sources = Array.from({ length: count }, (_, index) => sourceLines(300, SEED + index))
    return async (side, round) => {
      const edits = []
      for (const [index, lines] of sources.entries()) {
        const [line] = uniqueLines(lines, 1)
        edits.push(await opened(side, `${round}/${index}.js`, textOf(lines), { line, text: lines[line] }))
      }
      return together(side, edits)
    }
  },
})

/** @type {(count: number, kind: string, pattern: string) => Feature} */
const search = (count, kind, pattern) => ({
  name: `Grep over ${counted(count)} files, ${kind}`,
  prepare: () => (side, round) => {
    const files = sourceFiles().filter(lines => lines.length < 1000)
    if (round === 0) for (let index = 0; index < count; index++) side.put(`${index % 100}/${index}.js`, textOf(files[(index * 7) % files.length]))
    return side.all([['grep', { pattern }]])
  },
})

/** @type {(megabytes: number) => Feature} */
const oneLine = megabytes => ({
  name: `A word in a one-line file of ${megabytes} MB`,
  rounds: 7,
  prepare: () => async (side, round) => {
    const [file_path, half] = [`file-${round}.txt`, 'lorem ipsum '.repeat((megabytes * 1e6) / 24)]
    side.put(file_path, `${half}KEY=1 ${half}`)
    await side.call('read', { file_path })
    return side.all([['edit', { file_path, old_string: 'KEY=1', new_string: 'KEY=2' }]])
  },
})

/** @type {Feature[]} */
const FEATURES = [
  ...[300, 3000, 30_000].map(atSize).reduce((/** @type {Feature[][]} */ rows, sized) => sized.map((feature, index) => [...(rows[index] ?? []), feature]), []).flat(),
  batch(100, 1000),
  batch(1000, 5000),
  manyFiles(5),
  manyFiles(50),
  ...[100, 10_000].flatMap(count => [search(count, 'few matches', 'deprecated.*instead'), search(count, 'many matches', 'throw new')]),
  oneLine(1),
  oneLine(10),
  {
    name: 'A shell command under the strict guard (built-in: no guard)',
    patch: [{ id: 'hashline', config: { shellGuard: 'strict' } }],
    prepare: () => side => side.all([['bash', { command: 'for f in a b; do echo "$f" | grep -c a > /dev/null; done; true', description: 'Count' }]]),
  },
]

async function bootTime() {
  const ours = await startSide('ours')
  await ours.stop()
  const entry = pathToFileURL(join(ours.home, 'profiles/headless/node_modules/dsh-hashline/index.js')).href
  const times = []
  for (let round = 0; round < 5; round++) {
    const side = await startSide('builtin', [INSTRUMENTS])
    times.push((await side.call('boot', { entry })).ms)
    await side.stop()
  }
  return median(times)
}

export default async function features() {
  const only = new RegExp(process.env.BENCH_ONLY ?? '')
  const rows = []
  for (const { name, rounds = ROUNDS, patch, prepare } of FEATURES.filter(feature => only.test(feature.name))) {
    const step = prepare()
    const outcomes = await withSides(sides => interleave(sides, rounds, step), { ours: patch })
    const [ours, builtin] = outcomes.map(side => median(side.map(calls => sum(calls.map(call => call.ms)))))
    const stalls = outcomes.map(side => median(side.map(calls => Math.max(...calls.map(call => call.stallMs)))))
    rows.push([name, `**${ratio(ours, builtin)}**`, ours, builtin, ...stalls])
    if (process.env.BENCH_VERBOSE) console.error(rows.at(-1))
  }
  printTable(['Job', 'Ratio', 'Ours, ms', 'Built-in, ms', 'Loop held, ours', 'Loop held, built-in'], rows)
  if (only.test('boot')) printTable(['Boot', 'ms'], [['Importing and starting the plugin', await bootTime()]])
}
