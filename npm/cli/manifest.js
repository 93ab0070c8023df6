import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** @param {string} folder */
export const readManifest = folder => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))

/** This copy's own. */
export const manifest = readManifest(fileURLToPath(new URL('../..', import.meta.url)))
