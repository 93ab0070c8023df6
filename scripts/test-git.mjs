// Installs the last commit by its git URL and runs it. The first boot compiles the addon, so `npm test` leaves this out.
import { run } from './lib/run.mjs'
import { installHost, NODE } from './rig/install.mjs'

installHost()
run(NODE, ['--test', '--test-reporter=spec', '__test__/slow/git-route.test.mjs'])
