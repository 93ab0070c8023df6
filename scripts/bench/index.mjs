// Usage: npm run bench [-- SECTION...]    prints the tables of docs/benchmarks.md; run.mjs names the sections
import { run } from '../lib/run.mjs'
import { installHost, NODE } from '../rig/install.mjs'

run(process.execPath, ['scripts/bundle.mjs'], { stdio: ['ignore', process.stderr, 'inherit'] })
installHost()
run(NODE, ['scripts/bench/run.mjs', ...process.argv.slice(2)])
