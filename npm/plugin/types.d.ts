// The parts of the host that the plugin uses. It cannot import the host's own types, as it does not depend on it.
import type * as Addon from './binding.cjs'
import type { Agents } from './agents.js'
import type { Files } from './files.js'
import type { Host } from './host.js'
import type { Settings } from './settings.js'

export type Dispose = () => void
export type ToolKind = 'read' | 'edit' | 'grep' | 'undo'

export interface Target {
  targetKey: string
  displayPath: string
}

export interface FileInfo {
  type: string
  version: string
  size?: number
}

export type WriteIntent = { kind: 'replaceIfVersion'; version: string } | { kind: 'createIfAbsent' }

export interface Policy {
  mode: string
  workspaceRoot: string
}

export interface FileSystem {
  sandboxMode?: string
  resolve(path: string, options: { cwd?: string; signal?: AbortSignal }): Promise<Target>
  processPath(target: Target): string
  contains(parent: Target, child: Target): boolean
  stat(target: Target, signal?: AbortSignal): Promise<FileInfo | undefined>
  listDir(target: Target, signal?: AbortSignal): Promise<Array<{ name: string; type: string; target: Target }>>
  readBytes(target: Target, signal: AbortSignal | undefined, maxBytes: number): Promise<Uint8Array>
  writeText(target: Target, text: string, intent: WriteIntent, signal?: AbortSignal, policy?: Policy): Promise<{ version: string }>
}

export interface Block {
  type: string
  text?: string
  id?: string
  arguments?: string
  content?: Block[]
}

export interface HostSession {
  header: { id: string; cwd?: string; parentSession?: string; seedLength?: number }
  surface?: { replaceGeneration: number }
  deriveMessages(): Array<{ role: string; content: Block[] }>
}

export interface Agent {
  id: string
  ctx: Context
  session: HostSession
}

export interface Exec {
  callId: string
  rootCallId?: string
  name: string
  arguments: any
  agent?: Agent
  parent?: unknown
  signal: AbortSignal
}

export interface ToolResult {
  isError: boolean
  content: Block[]
  meta?: any
}

/** What one of our tools adds to the name and the text that the addon gives it. */
export interface Tool {
  /** The schema of the value that a program gets, apart from `text`. */
  value?: Record<string, unknown>
  timeoutMs?: number
  isConcurrencySafe?: () => boolean
  /** Resolves to the reply, and to what else a program should get. */
  run(runtime: Runtime, turn: Turn): Promise<Addon.Reply & { forProgram?: () => object }>
  presentCall(args: any): object
  presentResult(args: any, result: ToolResult): object | undefined
}

/** One call of a tool by an agent. */
export interface Turn {
  exec: Exec
  call: Addon.Call
  session: Addon.Session
}

export interface SettingsScope {
  get(): Settings
  watch(listener: () => void): Dispose
}

export interface Context {
  fs: FileSystem
  loader: { import(name: string): Promise<any> }
  agents: { get(id: string): Agent | undefined; list(): Agent[] }
  settings: { register(namespace: string, schema: unknown, options: { base?: unknown }): SettingsScope }
  systemPrompt: {
    section(section: { name: string; order: number; text: string }): Dispose
    variable(name: string, value: () => string): Dispose
    getSectionOrder?(name: string): number | undefined
  }
  tools: {
    register(definition: object): Dispose
    restrict(filter: { deny: string[] }): Dispose
    get(name: string, agent?: Agent): object | undefined
  }
  get(service: string): any
  on(event: string, listener: (...args: any[]) => unknown, options?: { prepend: boolean }): Dispose
  emit(event: string, ...args: unknown[]): void
  waterfall(event: string, ...args: unknown[]): Promise<any>
  effect(start: () => () => unknown): void
}

export interface Runtime {
  ctx: Context
  host: Host
  addon: typeof import('./binding.cjs')
  engine: Addon.Engine
  settings: SettingsScope
  files: Files
  agents: Agents
}
