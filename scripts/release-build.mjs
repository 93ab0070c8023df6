// Usage: node scripts/release-build.mjs TARGET    builds that target's addon into .cache/addons
import { buildTarget } from './lib/build-target.mjs'
import { PLATFORMS } from './lib/platforms.mjs'

const targets = PLATFORMS.map(({ target }) => target)
const [, , target] = process.argv
if (!targets.includes(target)) {
  console.error(`Name one of these targets:\n${targets.join('\n')}`)
  process.exit(2)
}
buildTarget(target)
