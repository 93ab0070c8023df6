#!/usr/bin/env node
// The `dsh-hashline` command: reads the arguments, runs one command, and prints its outcome.
import { parseArgs } from 'node:util'
import { guidance } from './guidance.js'
import { history } from './history.js'
import { install, remove } from './install.js'
import { manifest } from './manifest.js'
import { Profile } from './profile.js'
import { status } from './status.js'
import { UsageError } from './usage-error.js'

/**
 * @typedef {object} Outcome
 * @property {object} data What `--json` prints.
 * @property {string[]} lines What a person reads.
 * @property {boolean} [failed]
 *
 * @typedef {(profile: Profile, operand: string | undefined, options: { limit?: string }) => Outcome | Promise<Outcome>} Command
 */

const HELP = `Usage: dsh-hashline <command> [options]

Commands:
  install [spec]      add the plugin to a profile, from the registry or from a
                      tarball, folder or git URL
  remove              take the plugin out of a profile
  status              show the host, the addon, the settings, the store and
                      other plugins that claim read or edit
  guidance <preset>   write editable copies of the prompt sections; the preset
                      "default" serves every agent
  history [file]      list what undo could revert, newest first

Options:
  --profile <name>    the DSH profile (default: web)
  --limit <count>     the most calls that history lists (default: 20)
  --json              print one JSON object
  -h, --help          print this help
  -V, --version       print the version

Exit codes: 0 done; 1 failed, or status found the plugin off; 2 bad arguments.`

const OPTIONS = /** @type {const} */ ({
  profile: { type: 'string', default: 'web' },
  limit: { type: 'string' },
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'V' },
})

/** @type {Record<string, Command>} */
const COMMANDS = { install, remove, status, guidance, history }
const TAKE_AN_OPERAND = new Set(['install', 'guidance', 'history'])

/** @returns {Outcome | Promise<Outcome>} */
function dispatch() {
  const { values, positionals: [name, ...operands] } = parseArgs({ options: OPTIONS, allowPositionals: true })
  if (values.help) return { data: { help: HELP }, lines: [HELP] }
  if (values.version) return { data: { version: manifest.version }, lines: [manifest.version] }
  if (!Object.hasOwn(COMMANDS, name)) throw new UsageError(name ? `unknown command "${name}"` : 'a command is needed')
  const surplus = operands.at(TAKE_AN_OPERAND.has(name) ? 1 : 0)
  if (surplus !== undefined) throw new UsageError(`unexpected argument "${surplus}"`)
  if (values.limit !== undefined && name !== 'history') throw new UsageError('only history takes --limit')
  return COMMANDS[name](new Profile(values.profile), operands[0], values)
}

// Known before parsing, so that bad arguments are reported in JSON too.
const wantsJson = process.argv.includes('--json')
try {
  const { data, lines, failed } = await dispatch()
  console.log(wantsJson ? JSON.stringify(data, null, 2) : lines.join('\n'))
  process.exitCode = failed ? 1 : 0
} catch (/** @type {any} */ error) {
  const isMisuse = error instanceof UsageError || String(error.code).startsWith('ERR_PARSE_ARGS')
  if (wantsJson) console.log(JSON.stringify({ error: error.message }, null, 2))
  else console.error(`dsh-hashline: ${error.message}${isMisuse ? '\nSee dsh-hashline --help.' : ''}`)
  process.exitCode = isMisuse ? 2 : 1
}
