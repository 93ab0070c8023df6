// Where DSH keeps its files, for code that runs with no host to ask.
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

const chosen = process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : '~/.dsh'

export const DSH_HOME = resolve(chosen.replace(/^~(?=$|[\\/])/, homedir))
export const DATA_DIRECTORY = join(DSH_HOME, 'plugins', 'dsh-hashline')
