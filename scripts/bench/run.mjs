// Runs the named sections of the benchmark, or all of them, on the bundle in dist/.
import { cpus, totalmem } from 'node:os'
import { parseArgs } from 'node:util'

const SECTIONS = ['times', 'features', 'views', 'memory', 'tokens', 'replay', 'jobs', 'drift']

const { positionals } = parseArgs({ allowPositionals: true })
const unknown = positionals.filter(name => !SECTIONS.includes(name))
if (unknown.length > 0) {
  console.error(`no section is named ${unknown.join(', ')}; there are ${SECTIONS.join(', ')}`)
  process.exit(2)
}

console.log(`${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${process.platform}, Node ${process.version}`)
for (const name of positionals.length > 0 ? positionals : SECTIONS) {
  console.log(`\n## ${name}`)
  await (await import(`./${name}.mjs`)).default()
}
