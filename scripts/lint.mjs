import { runDevTool } from './lib/dev-tools.mjs'
import { run } from './lib/run.mjs'

run('cargo', ['fmt', '--all', '--check'])
run('cargo', ['clippy', '--workspace', '--all-targets', '--', '-D', 'warnings'])
runDevTool('oxlint', ['--deny-warnings'])
runDevTool('tsc', [])
run(process.execPath, ['scripts/build-client.mjs', '--check'])
