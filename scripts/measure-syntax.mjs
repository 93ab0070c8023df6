// Replays real release diffs through the syntax check and prints the table of docs/syntax.md. Needs npm, pip and tar.
import { releasePairs } from './lib/releases.mjs'
import { run } from './lib/run.mjs'

const RELEASES = {
  npm: [
    'rxjs 7.0.0 7.5.0 7.8.1',
    '@tanstack/query-core 5.0.0 5.40.0 5.80.0',
    '@trpc/server 10.45.0 11.0.0 11.4.0',
    'react-native-paper 5.0.0 5.8.0 5.12.0',
    'eslint 8.40.0 8.57.0 9.10.0',
    'cordova-android 9.0.0 10.0.0 12.0.0 13.0.0',
    'node-addon-api 5.0.0 7.0.0 8.2.0',
    'react-native-screens 3.20.0 3.34.0 4.4.0',
  ],
  pypi: ['rich 12.0.0 13.0.0 13.9.4', 'flask 2.0.0 2.3.0 3.1.0', 'pydantic 2.0 2.5.0 2.10.0', 'pybind11 2.10.0 2.12.0 2.13.6'],
  crates: [
    'tokio 1.30.0 1.36.0 1.42.0',
    'clap_builder 4.3.0 4.5.0 4.5.20',
    'libgit2-sys 0.15.2+1.6.4 0.16.2+1.7.2 0.17.0+1.8.1',
    'boring-sys 4.19.0 5.7.2',
  ],
}

run('cargo', ['run', '--quiet', '--release', '-p', 'hashline-syntax', '--example', 'replay', '--', ...releasePairs(RELEASES).flat()])
