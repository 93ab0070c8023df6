// Lays out the packages of a release. What only a published package may say is added here, not committed.
import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { manifest, readManifest } from '../../npm/cli/manifest.js'
import { ROOT } from './paths.mjs'
import { PLATFORMS } from './platforms.mjs'
import { CAPTURED, npm } from './run.mjs'

const LEGAL_FILES = ['LICENSE', 'THIRD-PARTY-NOTICES.md']

/**
 * @param {{ addons: string, output: string, repositoryUrl?: string }} places
 * @returns {string[]} The packages' folders, with the root last, since it depends on the others.
 */
export function stage({ addons, output, repositoryUrl }) {
  const missing = PLATFORMS.map(({ addon }) => addon).filter(addon => !existsSync(join(addons, addon)))
  if (missing.length > 0) throw new Error(`${addons} lacks ${missing.join(', ')}`)
  rmSync(output, { recursive: true, force: true })
  const shared = { version: manifest.version, repository: repositoryUrl && { type: 'git', url: `git+${repositoryUrl}.git` } }

  const platformFolders = PLATFORMS.map(({ folder, addon }) => {
    const staged = join(output, basename(folder))
    cpSync(folder, staged, { recursive: true })
    cpSync(join(addons, addon), join(staged, addon))
    copyFromRoot(LEGAL_FILES, staged)
    writeManifest(staged, { ...readManifest(folder), ...shared, files: [addon, ...LEGAL_FILES] })
    return staged
  })

  const root = join(output, 'root')
  /** @type {Array<{ files: Array<{ path: string }> }>} */
  const [{ files }] = Object.values(JSON.parse(npm(['pack', '--dry-run', '--json'], CAPTURED)))
  copyFromRoot(files.map(({ path }) => path).filter(path => !path.endsWith('.node')), root)
  const optionalDependencies = Object.fromEntries(platformFolders.map(folder => [readManifest(folder).name, manifest.version]))
  writeManifest(root, { ...manifest, ...shared, optionalDependencies, scripts: undefined, devDependencies: undefined })
  return [...platformFolders, root]
}

/** @type {(paths: string[], folder: string) => void} */
const copyFromRoot = (paths, folder) => paths.forEach(path => cpSync(join(ROOT, path), join(folder, path)))

/** @type {(folder: string, content: object) => void} */
const writeManifest = (folder, content) => writeFileSync(join(folder, 'package.json'), `${JSON.stringify(content, null, 2)}\n`)
