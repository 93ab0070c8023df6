// Builds this machine's addon, its loader and its types into npm/plugin.
import { runDevTool } from './lib/dev-tools.mjs'

runDevTool('napi', ['build', '--platform', '--release', '-o', 'npm/plugin', '--js', 'binding.cjs', '--dts', 'binding.d.cts'])
