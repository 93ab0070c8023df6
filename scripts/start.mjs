// Builds the bundle and plays the demo in the pinned host.
import { run } from './lib/run.mjs'
import { installHost, NODE } from './rig/install.mjs'

run(process.execPath, ['scripts/bundle.mjs'])
installHost()
run(NODE, ['scripts/demo.mjs'])
