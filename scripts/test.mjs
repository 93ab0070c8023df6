// Usage: npm test                                         the Rust tests, then every test in the real host
//        npm test -- [node:test options] FILE.test.mjs    only those files, in the real host
import { run } from './lib/run.mjs'
import { installHost, NODE } from './rig/install.mjs'

const args = process.argv.slice(2)
const namesFiles = args.some(arg => arg.endsWith('.mjs'))

if (args.length === 0) run('cargo', ['test', '--workspace'])
run(process.execPath, ['scripts/bundle.mjs'])
installHost()
run(NODE, ['--test', '--test-reporter=spec', ...args, ...(namesFiles ? [] : ['__test__/*.test.mjs'])])
