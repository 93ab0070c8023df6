// What the host hands to the client's entry and to its components.
import type { FC } from 'react'
import type { Settings } from '../../plugin/settings.js'
import type { en } from './en.js'

type Dispose = () => void

export type Words = Record<keyof typeof en, string>
/** The last three are among the host's shared words. */
export type Translate = (key: keyof Words | 'copy' | 'copied' | 'collapse', values?: Record<string, unknown>) => string

/** A tool call. A running one has only `argsRaw`. */
export interface CallBlock {
  kind?: 'tool-result'
  argsRaw?: string
  call?: { argsRaw: string } | null
  content?: Array<{ type: string; text?: string }>
  isError?: boolean
  error?: { name: string; code: string }
  meta?: any
}

export interface RowProps {
  toolName: string
  block: CallBlock
  cwd?: string
  openFile(path: string): void
  inspect?(): void
  t: Translate
}

export interface SettingsScope {
  getSnapshot(): { value?: Settings; user?: Partial<Settings>; writable: boolean }
  subscribe(listener: () => void): Dispose
  set(key: string, value: unknown): Promise<void>
  unset(key: string): Promise<void>
}

export interface Context {
  slots: {
    inject(slot: string, register: () => Dispose): Dispose
    register(entry: { name: string; key: string; priority?: number; locale: string }, component: FC<any>): Dispose
  }
  settingsScope: { bind(spec: { namespace: string }): SettingsScope }
  locale: { register(namespace: string, words: Record<string, Words>): Dispose }
  effect(start: () => Dispose): void
}
