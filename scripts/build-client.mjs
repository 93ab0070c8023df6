// Usage: node scripts/build-client.mjs            bundles npm/client/src into the one classic script that the host loads
//        node scripts/build-client.mjs --check    fails if the committed script is out of date
// The script is committed because an install from git runs no build.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import { ROOT } from './lib/paths.mjs'

const OUTPUT = 'npm/client/client.js'

const { outputFiles: [{ text }] } = await build({
  absWorkingDir: ROOT,
  entryPoints: ['npm/client/src/index.jsx'],
  bundle: true,
  write: false,
  packages: 'external',
  format: 'cjs',
  target: 'es2022',
  charset: 'utf8',
  loader: { '.css': 'text' },
  banner: {
    js: `// Generated from npm/client/src by scripts/build-client.mjs.
window.__ModuleLoader__.load({ id: "dsh-hashline", factory(require) { const module = {};`,
  },
  footer: { js: 'return module.exports; } });' },
})

if (!process.argv.includes('--check')) {
  writeFileSync(join(ROOT, OUTPUT), text)
} else if (readFileSync(join(ROOT, OUTPUT), 'utf8') !== text) {
  console.error(`${OUTPUT} is out of date; run node scripts/build-client.mjs`)
  process.exitCode = 1
}
