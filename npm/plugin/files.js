// Reading and writing one file through `ctx.fs`.
import { stat } from 'node:fs/promises'
import { ConfinedWriter, WRITER_ARGV } from './confined.js'
import { Sandbox } from './sandbox.js'
import { versionOf } from './version.js'

/** @import { Context, Exec, Policy, Target } from './types.js' */
/** @import { Input, Plan } from './binding.cjs' */

/** As a string, a larger file would be copied several times over, and the host would hold the event loop to encode it. */
const LARGEST_TEXT_WRITE = 24 << 20

/**
 * @typedef {object} LoadedFile
 * @property {Target} target
 * @property {string | undefined} version `undefined` if the file does not exist.
 * @property {boolean} isLocal
 * @property {Input} input
 */

export class Files {
  #ctx
  #host
  #maxBytes
  #writer = new ConfinedWriter()

  /**
   * @param {Context} ctx
   * @param {import('./host.js').Host} host
   * @param {typeof import('./binding.cjs')} addon
   */
  constructor(ctx, host, addon) {
    this.#ctx = ctx
    this.#host = host
    this.#maxBytes = addon.MAX_FILE_SIZE
    this.sandbox = new Sandbox(ctx, host)
    ctx.effect(() => () => this.#writer.dismiss())
  }

  /**
   * Resolves as the host's own tools do: `..` climbs from where the working directory really is.
   * @param {string} path
   * @param {Exec} exec
   * @param {Policy} [policy]
   */
  resolve(path, { agent, signal }, policy) {
    const cwd = policy?.workspaceRoot ?? agent?.session.header.cwd
    if (cwd === undefined) return this.#ctx.fs.resolve(path, { signal })
    return this.#ctx.fs.resolve(path, { cwd: `${cwd}/${path}`.includes('..') ? this.#host.sandbox.canonicalPath(cwd) : cwd, signal })
  }

  /**
   * The backend's facts about a path, and this machine's if they are the same file.
   * @param {Target} target
   * @param {AbortSignal} signal
   */
  async inspect(target, signal) {
    const { fs } = this.#ctx
    const { LocalFileSystem } = this.#host
    const mayBeLocal = LocalFileSystem !== undefined && fs instanceof LocalFileSystem
    // Remote paths look local, so the proof is that both sides give one version.
    for (let attempt = 1; ; attempt++) {
      const [info, own] = await Promise.all([
        fs.stat(target, signal),
        mayBeLocal ? stat(fs.processPath(target), { bigint: true }).catch(() => undefined) : undefined,
      ])
      const isLocal = mayBeLocal && info?.version === (own && versionOf(own))
      if (isLocal || !mayBeLocal || attempt === 3) return { info, isLocal, isWritable: !isLocal || !own || (own.mode & 0o222n) > 0n }
    }
  }

  /**
   * @param {Target} target
   * @param {string} path The name to use in messages.
   * @param {Exec} exec
   * @param {Policy} [policy]
   * @returns {Promise<LoadedFile>}
   */
  async load(target, path, { signal }, policy) {
    const { fs } = this.#ctx
    const { info, isLocal, isWritable } = await this.inspect(target, signal)
    let version = info?.version
    if (info && info.type !== 'file') throw this.#host.error('FS_NOT_REGULAR_FILE', `cannot open "${target.displayPath}": not a regular file`)
    const reach = isLocal ? 'full' : 'text-only'
    /** @type {Input} */
    const input = { key: target.targetKey, path, access: this.sandbox.denies(policy, target, isLocal) ? 'denied' : isWritable ? reach : 'read-only' }
    if ((info?.size ?? 0) > this.#maxBytes) input.tooLarge = true
    else if (info && isLocal) input.diskPath = fs.processPath(target)
    else if (info) {
      Object.assign(input, await this.#bytes(target, signal))
      const after = await fs.stat(target, signal)
      // The version is always from before the bytes, so a write on bytes that are out of date fails its check.
      if (after && after.version !== version) {
        version = after.version
        Object.assign(input, await this.#bytes(target, signal))
      }
    }
    return { target, version, isLocal, input }
  }

  /**
   * @param {Target} target
   * @param {AbortSignal} signal
   */
  async #bytes(target, signal) {
    try {
      return { bytes: await this.#ctx.fs.readBytes(target, signal, this.#maxBytes) }
    } catch (/** @type {any} */ error) {
      if (error?.code === 'FS_TOO_LARGE') return { tooLarge: true }
      throw error
    }
  }

  /**
   * Whether the host's own `edit` would go ahead on this version.
   * @param {LoadedFile} file
   * @param {Exec} exec
   * @returns {Promise<Input['observation']>}
   */
  async observation({ target, version }, exec) {
    try {
      const intent = await this.#ctx.waterfall('fs/edit-intent', target, exec, () => undefined)
      if (intent === undefined) return 'unchecked'
      return intent.version === version ? 'current' : undefined
    } catch (/** @type {any} */ error) {
      if (['FS_NOT_OBSERVED', 'FS_NOT_FOUND'].includes(error?.code)) return undefined
      throw error
    }
  }

  /**
   * Tells the host that the agent knows this version, which also unlocks its `write`.
   * @param {Pick<LoadedFile, 'target' | 'version'>} file
   * @param {Exec} exec
   */
  observe({ target, version }, exec) {
    this.#ctx.emit('fs/observed', target, version === undefined ? { kind: 'absent' } : { kind: 'present', version }, exec)
  }

  /**
   * Lets other plugins veto a write. The version that it has to replace is the one that the plan was made on.
   * @param {LoadedFile} file
   * @param {Exec} exec
   */
  async announce({ target }, exec) {
    await this.#ctx.waterfall('fs/write-intent', target, exec, () => undefined)
  }

  /**
   * Starts the process that would write this file as bytes, while the model thinks.
   * @param {LoadedFile} file
   * @param {Exec} exec
   */
  expectBytes({ target, isLocal }, exec) {
    try {
      const policy = this.sandbox.standing(exec)
      if (isLocal && !this.sandbox.denies(policy, target, isLocal)) this.#writer.prepare(this.sandbox.confine(WRITER_ARGV, policy))
    } catch {
      // An edit will meet the same obstacle, and report it.
    }
  }

  /**
   * Gives the file one side of a planned write, if it still has its version. It cannot be cancelled half way.
   * @param {LoadedFile} file
   * @param {{ plan: Plan, index: number, side: 'before' | 'after', size: number | undefined }} content No size removes the file.
   * @param {Policy | undefined} policy
   * @returns {Promise<string | undefined>} The new version.
   */
  async put({ target, version, isLocal }, { plan, index, side, size }, policy) {
    const { fs } = this.#ctx
    const asText = async () => {
      const text = size === undefined ? null : await plan.text(index, side)
      if (text === null) return undefined
      return fs.writeText(target, text, version === undefined ? { kind: 'createIfAbsent' } : { kind: 'replaceIfVersion', version }, undefined, policy)
    }
    const asBytes = () => {
      if (!isLocal) throw this.#host.error('FS_IO_ERROR', `cannot remove "${target.displayPath}": the file system is not local`)
      const order = { path: fs.processPath(target), version, size }
      return this.#writer.write(order, (start, length) => plan.bytes(index, side, start, length), this.sandbox.confine(WRITER_ARGV, policy))
    }
    if (!isLocal || (size ?? 0) <= LARGEST_TEXT_WRITE) return ((await asText()) ?? (await asBytes())).version
    try {
      return (await asBytes()).version
    } catch (/** @type {any} */ error) {
      const written = error?.code === 'SANDBOX_UNAVAILABLE' && (await asText())
      if (written) return written.version
      throw error
    }
  }
}
