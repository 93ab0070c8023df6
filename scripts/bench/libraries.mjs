import { packages } from '../lib/packages.mjs'

const require = packages('bench', { diff: '10.0.1', prettier: '3.10.3' })

/** @type {(before: string[], after: string[]) => { count: number, added: boolean, removed: boolean }[]} */
export const diffArrays = require('diff').diffArrays

/** @type {(source: string, options: object) => Promise<string>} */
export const prettier = (source, options) => require('prettier').format(source, { parser: 'babel', ...options })
