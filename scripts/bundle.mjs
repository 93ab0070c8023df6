// Builds, then leaves one tarball in dist/ for `dsh plugin add`.
import { mkdirSync, rmSync } from 'node:fs'
import { DIST } from './lib/paths.mjs'
import { npm, run } from './lib/run.mjs'

run(process.execPath, ['scripts/build.mjs'])
rmSync(DIST, { recursive: true, force: true })
mkdirSync(DIST)
npm(['pack', '--loglevel=warn', '--pack-destination', DIST])
