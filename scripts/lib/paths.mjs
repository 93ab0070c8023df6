import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const DIST = join(ROOT, 'dist')
/** Git-ignored home of whatever the scripts install on demand. */
export const CACHE = join(ROOT, '.cache')
