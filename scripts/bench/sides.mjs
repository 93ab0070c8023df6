// The two real hosts that are compared: one with the plugin at its defaults, and one with only the built-in tools.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { startHeadless } from '../rig/headless.mjs'
import { makeHome } from '../rig/home.mjs'
import { scratch } from '../rig/scratch.mjs'

/** @import { Call, Result } from '../rig/agent.mjs' */
/** @typedef {Awaited<ReturnType<typeof startSide>>} Side */

/** @type {{ ours?: string, builtin?: string }} */
const homes = {}

/**
 * @param {'ours' | 'builtin'} name
 * @param {object[]} [patch]
 */
export async function startSide(name, patch) {
  const home = (homes[name] ??= makeHome(name === 'ours' ? {} : { plugins: [] }))
  const cwd = scratch('work')
  const { host, agent } = await startHeadless({ home, cwd, patch })

  /**
   * Sends the calls as one message. A time for a call that failed would mean nothing, so a failure throws.
   * @param {Call[]} calls
   * @returns {Promise<Required<Result>[]>}
   */
  async function all(calls) {
    const results = await agent.callAll(calls)
    const failed = results.findIndex(result => result.isError)
    if (failed >= 0) throw new Error(`${name}: ${JSON.stringify(calls[failed]).slice(0, 500)}\n${results[failed].text.slice(0, 1000)}`)
    return /** @type {Required<Result>[]} */ (results)
  }

  return {
    isOurs: name === 'ours',
    home,
    cwd,
    agent,
    stop: host.stop,
    all,
    /** @type {(tool: string, args: object) => Promise<Required<Result>>} */
    call: async (tool, args) => (await all([[tool, args]]))[0],
    /** @type {(path: string, content: string | Buffer) => void} */
    put(path, content) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true })
      writeFileSync(join(cwd, path), content)
    },
    text: (/** @type {string} */ path) => readFileSync(join(cwd, path), 'utf8'),
  }
}

/**
 * Gives `work` two new hosts, ours first.
 * @template T
 * @param {(sides: [Side, Side]) => Promise<T>} work
 * @param {{ ours?: object[], builtin?: object[] }} [patches]
 */
export async function withSides(work, patches = {}) {
  /** @type {[Side, Side]} */
  const sides = [await startSide('ours', patches.ours), await startSide('builtin', patches.builtin)]
  try {
    return await work(sides)
  } finally {
    await Promise.all(sides.map(side => side.stop()))
  }
}

/**
 * Runs `step` on each side in turn, and swaps who goes first each round. Returns each side's outcomes.
 * @template T
 * @param {[Side, Side]} sides
 * @param {number} rounds
 * @param {(side: Side, round: number) => Promise<T>} step
 */
export async function interleave(sides, rounds, step) {
  /** @type {[T[], T[]]} */
  const outcomes = [[], []]
  for (let round = 0; round < rounds; round++) {
    for (const index of round % 2 ? [1, 0] : [0, 1]) outcomes[index].push(await step(sides[index], round))
  }
  return outcomes
}
