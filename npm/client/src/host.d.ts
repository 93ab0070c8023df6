// The modules that the host's page lends to the bundle, as far as it uses them.
declare module '@deepseek-ai/dsh-client-ui-primitives' {
  import type { FC, ReactNode } from 'react'

  type Icon = FC<{ size?: number; className?: string }>
  export const IconBrowseOutline16: Icon
  export const IconChevronDownOutline14: Icon
  export const IconEditOutline16: Icon
  export const IconInspectOutline12: Icon
  export const IconRefreshOutline16: Icon
  export const IconSearchOutline16: Icon
  export const IconWarningOutline16: Icon
  export const StateDot: FC<{ state: 'error' | 'warning' }>

  export const DisclosureRow: FC<{
    icon: ReactNode
    title: string
    open: boolean
    expandable: boolean
    expandOnRowClick: boolean
    keepContentWhenOpen: boolean
    onToggle(): void
    collapsedContent: ReactNode
    rowClassName: string
    chevronClassName: string
    children: ReactNode
  }>

  interface Block {
    maxLines?: number
    className?: string
    labels: object
  }
  export const ReadBlock: FC<Block & { lines: Array<{ number: string; text: string }>; totalLines: number; lang?: string }>
  export const DiffBlock: FC<Block & { diffs: object[] }>
  export const SearchBlock: FC<Block & { kind: 'matches'; files: object[]; total: number; truncated: boolean }>

  export function writeClipboard(text: string): Promise<boolean>
}

declare module '*.css' {
  const text: string
  export default text
}
