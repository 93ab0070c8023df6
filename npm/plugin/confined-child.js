// Runs inside the sandbox. It replaces one file with standard input, atomically, or removes it; then it prints the
// new version or the error as JSON.
import { randomUUID } from 'node:crypto'
import { linkSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { versionOf } from './version.js'

/** @type {import('./confined.js').Order} */
const { path, version, size } = JSON.parse(process.argv[2])

const stats = () => statSync(path, { bigint: true, throwIfNoEntry: false })

function checkVersion() {
  const now = stats()
  if ((now && versionOf(now)) !== version) throw Object.assign(new Error('file changed since it was read'), { code: 'FS_STALE_VERSION' })
  return now
}

async function replace() {
  const mode = checkVersion()?.mode ?? 0o600n
  mkdirSync(dirname(path), { recursive: true })
  const staged = join(dirname(path), `.hashline-${randomUUID()}.tmp`)
  const file = await open(staged, 'wx', 0o600)
  try {
    try {
      await file.writeFile(process.stdin)
      // The input ends early if the host dies.
      if ((await file.stat()).size !== size) throw new Error('the content was cut short')
      await file.chmod(Number(mode & 0o777n))
      await file.sync()
    } finally {
      await file.close()
    }
    if (checkVersion()) renameSync(staged, path)
    else linkSync(staged, path)
  } finally {
    rmSync(staged, { force: true })
  }
}

try {
  if (size !== undefined) await replace()
  else if (checkVersion()) rmSync(path)
  const now = stats()
  console.log(JSON.stringify({ version: now && versionOf(now) }))
} catch (/** @type {any} */ error) {
  /** @type {Record<string, string>} */
  const codes = { FS_STALE_VERSION: 'FS_STALE_VERSION', EEXIST: 'FS_STALE_VERSION', EACCES: 'FS_PERMISSION_DENIED', EPERM: 'FS_PERMISSION_DENIED' }
  console.log(JSON.stringify({ code: codes[error.code] ?? 'FS_IO_ERROR', message: error.message }))
}
