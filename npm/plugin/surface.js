// Which tools and prompt sections each agent gets. Registrations on an agent outlive the plugin, so every one of
// them is kept here and taken back.
import { readOverrides } from './guidance.js'
import { log } from './log.js'
import { defineTool, KINDS } from './tools/index.js'

/** @import { Agent, Dispose, Runtime, ToolKind } from './types.js' */
/** @import { Toolset, ToolText } from './binding.cjs' */
/** @import { Override, Overrides } from './guidance.js' */

const GLOBAL_NAMES = { read: 'hashline_read', edit: 'hashline_edit', grep: 'hashline_grep', undo: 'hashline_undo' }
const TAKEOVER_NAMES = { read: 'read', edit: 'edit', grep: 'grep', undo: 'undo_edit' }
/** An agent that is denied the host's tool is denied ours. */
const HOST_COUNTERPARTS = { read: 'read', edit: 'edit', grep: 'grep', undo: 'edit' }
/** Where the host has its own sections, by the name that later hosts give the place and by number. */
const ORDERS = /** @type {const} */ ({ read: ['TOOL_READ', 100], edit: ['TOOL_EDIT', 102], grep: ['TOOL_GREP', 104], undo: ['TOOL_EDIT', 102] })
/** The host reads `{{` in a section as the start of a variable, but does not look inside a variable's value. */
const BRACES_VARIABLE = 'hashline_braces'

/** @type {Toolset} */
export const GLOBAL_TOOLSET = { takeover: false, ...GLOBAL_NAMES, hostEdit: false, hostWrite: false }

export class Surface {
  #runtime
  /** @type {Dispose[]} */
  #globals = []
  /** @type {Map<Agent, { toolset: Toolset, disposers: Dispose[] }>} */
  #agents = new Map()

  /** @param {Runtime} runtime */
  constructor(runtime) {
    const { ctx, settings } = runtime
    this.#runtime = runtime
    ctx.effect(() => () => this.#clear())
    this.#rebuild()
    ctx.effect(() => settings.watch(() => guarded('could not apply the settings', () => this.#rebuild())))
    ctx.on('agent/created', ({ agent }) => this.#equip(agent))
    ctx.on('agent/disposed', ({ agent }) => this.#strip(agent))
    ctx.on('agent-preset/selected', sessionId => {
      const agent = ctx.agents.get(sessionId)
      if (agent) this.#equip(agent)
    })
  }

  /**
   * The tools that an agent can see, or `undefined` while the plugin is off.
   * @param {Agent} [agent]
   */
  toolsetOf(agent) {
    return agent && this.#agents.get(agent)?.toolset
  }

  #clear() {
    for (const agent of this.#agents.keys()) this.#strip(agent)
    disposeAll(this.#globals)
  }

  #rebuild() {
    const { ctx, settings, engine } = this.#runtime
    this.#clear()
    engine.setHistoryDays(settings.get().historyDays)
    if (!settings.get().enabled) return
    this.#globals = asGroup(keep => {
      const texts = this.#describe(GLOBAL_TOOLSET)
      for (const kind of KINDS) {
        const toolset = (/** @type {Agent | undefined} */ agent) => this.toolsetOf(agent) ?? GLOBAL_TOOLSET
        keep(ctx.tools.register(defineTool(this.#runtime, kind, GLOBAL_NAMES[kind], texts[kind], toolset)))
        keep(ctx.systemPrompt.section(this.#section(GLOBAL_NAMES[kind], 'grep', texts[kind])))
      }
      keep(ctx.systemPrompt.variable(BRACES_VARIABLE, () => '{{'))
    })
    for (const agent of ctx.agents.list()) this.#equip(agent)
  }

  /** @param {Agent} agent */
  #strip(agent) {
    disposeAll(this.#agents.get(agent)?.disposers ?? [])
    this.#agents.delete(agent)
  }

  /**
   * A throw would veto a new agent, so none leaves here.
   * @param {Agent} agent
   */
  #equip(agent) {
    this.#strip(agent)
    if (this.#globals.length === 0) return
    guarded(`could not set up agent ${agent.id}`, () => {
      const { ctx, settings } = this.#runtime
      const sees = (/** @type {string} */ name) => ctx.tools.get(name, agent) !== undefined
      const preset = ctx.get('agentPresets')?.composedPreset(agent.ctx)
      // A host that has no such tool at all has not denied it.
      const isAllowed = (/** @type {string} */ name) => sees(name) || (!preset && !ctx.tools.get(name))
      const kinds = preset === 'minimal' ? [] : KINDS.filter(kind => sees(GLOBAL_NAMES[kind]) && isAllowed(HOST_COUNTERPARTS[kind]))
      if (!kinds.includes('edit') && kinds.includes('undo')) kinds.splice(kinds.indexOf('undo'), 1)
      const host = { hostEdit: sees('edit'), hostWrite: sees('write') }
      const overrides = readOverrides(this.#runtime.host, preset)
      const canTakeOver = settings.get().replaceBuiltinEdit && sees('read') && sees('edit') && kinds.includes('read') && kinds.includes('edit')
      const tookOver = canTakeOver && guarded(`left the tools of agent ${agent.id} as they were`, () => {
        this.#install(agent, { takeover: true, ...namesOf(kinds, TAKEOVER_NAMES), ...host, hostEdit: false }, overrides)
      })
      if (!tookOver) this.#install(agent, { takeover: false, ...namesOf(kinds, GLOBAL_NAMES), ...host }, overrides)
    })
  }

  /**
   * @param {Agent} agent
   * @param {Toolset} toolset
   * @param {Overrides} overrides
   */
  #install(agent, toolset, overrides) {
    const { tools, systemPrompt } = agent.ctx
    const texts = this.#describe(toolset)
    const disposers = asGroup(keep => {
      const deny = KINDS.map(kind => GLOBAL_NAMES[kind]).filter(name => !Object.values(toolset).includes(name))
      if (deny.length > 0) keep(tools.restrict({ deny }))
      for (const name of deny) keep(systemPrompt.section({ name: `tool:${name}`, order: 0, text: '' }))
      for (const kind of KINDS) {
        const name = toolset[kind]
        if (!name) continue
        if (toolset.takeover) keep(tools.register(defineTool(this.#runtime, kind, name, texts[kind], () => toolset)))
        keep(systemPrompt.section(this.#section(name, toolset.takeover ? kind : 'grep', texts[kind], overrides[kind])))
      }
    })
    this.#agents.set(agent, { toolset, disposers })
  }

  /** @param {Toolset} tools */
  #describe(tools) {
    const { addon, settings, files } = this.#runtime
    return addon.describeTools({ settings: settings.get(), tools }, files.sandbox.escalations)
  }

  /**
   * @param {string} tool
   * @param {ToolKind} beside The kind of the host's section whose place it takes.
   * @param {ToolText} builtIn
   * @param {Override} [override]
   */
  #section(tool, beside, { guidance = '' }, { text = guidance, order } = {}) {
    const [place, number] = ORDERS[beside]
    return {
      name: `tool:${tool}`,
      order: order ?? this.#runtime.ctx.systemPrompt.getSectionOrder?.(place) ?? number,
      text: text.replaceAll('{{', `{{${BRACES_VARIABLE}}}`),
    }
  }
}

/**
 * @param {ToolKind[]} kinds
 * @param {Record<ToolKind, string>} names
 */
const namesOf = (kinds, names) => Object.fromEntries(kinds.map(kind => [kind, names[kind]]))

/**
 * Makes all of the registrations or none.
 * @param {(keep: (dispose: Dispose) => void) => void} register
 */
function asGroup(register) {
  /** @type {Dispose[]} */
  const disposers = []
  try {
    register(dispose => disposers.push(dispose))
  } catch (error) {
    disposeAll(disposers)
    throw error
  }
  return disposers
}

/** @param {Dispose[]} disposers */
function disposeAll(disposers) {
  for (const dispose of disposers.splice(0).toReversed()) dispose()
}

/**
 * @param {string} consequence
 * @param {() => void} work
 * @returns {boolean} Whether it succeeded.
 */
function guarded(consequence, work) {
  try {
    work()
    return true
  } catch (error) {
    log(consequence, error)
    return false
  }
}
