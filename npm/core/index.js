// `dsh-hashline/core`: the engine and the planner, with no host.
import { loadAddon } from '../plugin/addon.js'
import { DATA_DIRECTORY } from './home.js'

export const { Engine, Session, ReadRequest, EditRequest, UndoRequest, Search, Plan, describeTools } = await loadAddon(DATA_DIRECTORY)
