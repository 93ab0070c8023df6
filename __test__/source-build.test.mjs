// The first-boot build, with the real cargo and a crate that compiles in a moment.
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import { builtPath } from '../npm/plugin/source-build.js'
import { scratch } from '../scripts/rig/scratch.mjs'
import { until } from './support/until.mjs'

const BOOT = `
  const { buildOnce } = await import(${JSON.stringify(import.meta.resolve('../npm/plugin/source-build.js'))})
  await buildOnce(...process.argv.slice(1)).catch(error => { console.error(error.message); process.exit(1) })`

/** Says that it has started, and holds the build until it is told to go on. */
const BUILD_SCRIPT = `fn main() {
  println!("cargo::rerun-if-changed=build.rs");
  std::fs::write("started", "").unwrap();
  while std::fs::exists("started").unwrap() && !std::fs::exists("go").unwrap() {
    std::thread::sleep(std::time::Duration::from_millis(20));
  }
}`

const library = mark => `#[no_mangle] pub extern "C" fn ${mark}() {}`

function project(code = library('first_version')) {
  const [source, data] = [scratch('source'), scratch('data')]
  const put = (name, content = '') => writeFileSync(join(source, name), content)
  mkdirSync(join(source, 'crates'))
  put('Cargo.toml', '[workspace]\n[package]\nname = "tiny"\nedition = "2021"\n[lib]\npath = "crates/lib.rs"\ncrate-type = ["cdylib"]\n')
  put('build.rs', BUILD_SCRIPT)
  put('crates/lib.rs', code)
  execFileSync('cargo', ['generate-lockfile', '--quiet'], { cwd: source })
  return {
    put,
    addon: () => builtPath(source, data),
    started: () => until(() => existsSync(join(source, 'started'))),
    boot() {
      const child = spawn(process.execPath, ['--input-type=module', '-e', BOOT, source, data], { stdio: ['ignore', 'ignore', 'pipe'] })
      const ended = Promise.all([text(child.stderr), once(child, 'close')]).then(([log, [status]]) => ({ log, status }))
      return { child, ended }
    },
  }
}

test('it builds once, says so, leaves only the addon, and builds again for new source', async () => {
  const { put, addon, boot } = project()
  put('go')
  assert.match((await boot().ended).log, /^dsh-hashline: .*cargo is building one.*\ndsh-hashline: built .*\n$/)
  assert.deepEqual(readdirSync(dirname(addon())), ['hashline.node'])
  assert.deepEqual(await boot().ended, { log: '', status: 0 })

  put('crates/lib.rs', library('second_version'))
  assert.match((await boot().ended).log, /building/)
  assert.ok(readFileSync(addon()).includes('second_version'))
})

test('two hosts that start together both get the addon', async () => {
  const { put, addon, boot, started } = project()
  const hosts = [boot(), boot()]
  await Promise.all([started(), ...hosts.map(({ child }) => once(child.stderr, 'readable'))])
  put('go')
  for (const { ended } of hosts) assert.equal((await ended).status, 0, (await ended).log)
  assert.ok(readFileSync(addon()).includes('first_version'))
})

test('a host that is killed while building leaves no addon, and the next one finishes', async () => {
  const { put, addon, boot, started } = project()
  const { child, ended } = boot()
  await started()
  child.kill('SIGKILL')
  await ended
  assert.ok(!existsSync(addon()))
  put('go')
  assert.equal((await boot().ended).status, 0)
  assert.ok(readFileSync(addon()).includes('first_version'))
})

test("a failed build names a file that holds the compiler's words", async () => {
  const { put, addon, boot } = project('compile_error!("no C compiler");')
  put('go')
  const { log, status } = await boot().ended
  assert.equal(status, 1)
  assert.match(readFileSync(/fix what (.*) reports/.exec(log)[1], 'utf8'), /no C compiler/)
  assert.ok(!existsSync(addon()))
})
