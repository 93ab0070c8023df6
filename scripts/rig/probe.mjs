// A host plugin that writes down, for each tool call, what the model is not told.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'

/**
 * @typedef {object} Report
 * @property {boolean} isError
 * @property {string} [code] the code of a `HarnessError`
 * @property {any} [meta] what `presentationMeta` returned
 * @property {number} [ms] how long the call took
 * @property {number} [stallMs] the longest that the event loop was held during it
 * @property {number} rssMb the host's memory after it
 * @property {number} peakMb the most that it has ever had
 */

export const name = 'rig-probe'

function startStopwatch() {
  const start = performance.now()
  let tick = start
  let stallMs = 0
  const measure = () => {
    stallMs = Math.max(stallMs, performance.now() - tick)
    tick = performance.now()
  }
  const timer = setInterval(measure, 1).unref()
  return () => {
    clearInterval(timer)
    measure()
    return { ms: tick - start, stallMs }
  }
}

/**
 * @param {{ on(event: string, listener: (exec: any, detail: any) => unknown, options?: object): void }} ctx
 * @param {{ folder: string }} config
 */
export function apply(ctx, { folder }) {
  /** @type {Map<string, ReturnType<typeof startStopwatch>>} */
  const stopwatches = new Map()
  ctx.on('tools/pre-execute', (exec, next) => {
    if (!exec.parent) stopwatches.set(exec.callId, startStopwatch())
    return next()
  }, { prepend: true })
  ctx.on('tools/result', (exec, { isError, error, meta }) => {
    if (exec.parent) return
    const times = stopwatches.get(exec.callId)?.()
    stopwatches.delete(exec.callId)
    const memory = { rssMb: process.memoryUsage.rss() / 2 ** 20, peakMb: process.resourceUsage().maxRSS / 2 ** 10 }
    /** @type {Report} */
    const report = { isError, code: error?.info?.code, meta, ...times, ...memory }
    writeFileSync(join(folder, `${exec.callId}.json`), JSON.stringify(report))
  })
}
