// The host's sandbox policy for one call, with its one-shot escalation.

/** @import { Context, Exec, Policy, Target } from './types.js' */
/** @import { Host } from './host.js' */

export class Sandbox {
  #ctx
  #host

  /**
   * @param {Context} ctx
   * @param {Host} host
   */
  constructor(ctx, host) {
    this.#ctx = ctx
    this.#host = host
  }

  /** @returns {string[]} The modes that a call may ask for. */
  get escalations() {
    return this.#ctx.fs.sandboxMode === undefined ? [] : [...this.#host.sandbox.ESCALATION_TARGETS]
  }

  /**
   * The session's policy, or `undefined` where the backend has no sandbox.
   * @param {Exec} exec
   * @returns {Policy | undefined}
   */
  standing({ agent }) {
    if (this.#ctx.fs.sandboxMode === undefined) return undefined
    return this.#ctx.get('sandboxPolicy').resolve(agent ? { session: agent.session } : {})
  }

  /**
   * The policy for a call, once the user has approved any wider mode that it asks for.
   * @param {Exec} exec
   * @returns {Promise<Policy | undefined>}
   */
  async policy(exec) {
    const given = (/** @type {unknown} */ value) => (typeof value === 'string' && value ? value : undefined)
    const [requestedMode, justification] = [exec.arguments.sandbox_permissions, exec.arguments.justification].map(given)
    const standing = this.standing(exec)
    this.#host.sandbox.validateEscalationArgs(requestedMode, justification)
    if (!requestedMode) return standing
    if (!standing) throw new Error('sandbox_permissions is not available: this file system has no sandbox')
    const mode = await this.#host.sandbox.approveEscalation(
      { requestedMode, justification, effectiveMode: standing.mode, subject: 'operation' },
      { approver: this.#ctx.get('approval'), agent: exec.agent, callId: exec.callId, toolName: exec.name, signal: exec.signal },
    )
    return { ...standing, mode }
  }

  /**
   * Foresees a denial, so that no file of the call is written and no history is kept. The write is still fenced.
   * @param {Policy | undefined} policy
   * @param {Target} target
   * @param {boolean} isLocal Only on this machine are the writable roots known.
   */
  denies(policy, target, isLocal) {
    if (policy?.mode === 'read-only') return true
    if (policy?.mode !== 'workspace-write' || !isLocal) return false
    /** @param {string} root */
    const holds = root => this.#ctx.fs.contains({ targetKey: root, displayPath: root }, target)
    return !holds(policy.workspaceRoot) && !this.#host.sandbox.writableRoots(policy).some(holds)
  }

  /**
   * The command that runs `argv` under the policy. Throws where the host cannot confine a process.
   * @param {string[]} argv
   * @param {Policy | undefined} policy
   * @returns {string[]}
   */
  confine(argv, policy) {
    if (!policy || policy.mode === 'danger-full-access') return argv
    const sandbox = this.#ctx.get('sandbox')
    if (!sandbox) throw new this.#host.sandbox.SandboxUnavailableError(policy.mode)
    return sandbox.confine(argv, policy).argv
  }

  /**
   * Gives a denial the markers by which the model knows it from the host's own tools.
   * @param {any} error
   * @param {Policy | undefined} policy
   */
  explain(error, policy) {
    if (error?.code !== 'FS_SANDBOX_DENIED' || !policy) return error
    const { sandboxDenialMarker, escalationHintMarker } = this.#host.sandbox
    return this.#host.error(error.code, [sandboxDenialMarker(policy.mode), escalationHintMarker('operation'), error.message].join('\n'))
  }
}
