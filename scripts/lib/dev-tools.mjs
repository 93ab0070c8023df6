import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { installOnce } from './install-once.mjs'
import { ROOT } from './paths.mjs'
import { npm } from './run.mjs'

/**
 * Runs a program from `devDependencies`, installing them first if need be.
 * @param {string} program
 * @param {string[]} args
 */
export function runDevTool(program, args) {
  const lock = readFileSync(join(ROOT, 'package-lock.json'))
  installOnce(ROOT, [lock], () => npm(['ci', '--include=dev', '--no-audit', '--no-fund']))
  npm(['exec', '--no', '--', program, ...args])
}
