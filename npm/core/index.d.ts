export { Engine, Session, ReadRequest, EditRequest, UndoRequest, Search, Plan, describeTools } from '../plugin/binding.cjs'
export type { Call, HistoryEntry, Input, Lock, Match, Reply, Settings, Toolset, ToolText, ToolTexts, Write } from '../plugin/binding.cjs'
