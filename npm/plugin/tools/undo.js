import { transact } from '../transaction.js'
import { presentDiff } from './diff-card.js'
import { jsonOf } from './turn.js'

/** @type {import('../types.js').Tool} */
export const undo = {
  async run(runtime, turn) {
    const { addon, files } = runtime
    const { exec, call, session } = turn
    const request = new addon.UndoRequest(jsonOf(exec), call)
    const policy = await files.sandbox.policy(exec)
    const { path } = request
    const named = path === null ? undefined : (await files.resolve(path, exec, policy)).targetKey
    const workspace = await files.resolve('.', exec, policy)

    /** @param {string} stored */
    async function find(stored) {
      const target = await files.resolve(stored, exec, policy)
      if (target.targetKey !== stored) throw runtime.host.error('FS_NOT_FOUND', `cannot undo: "${stored}" now leads to another file`)
      const inside = stored.startsWith(workspace.targetKey) && /^[\\/](.+)/s.exec(stored.slice(workspace.targetKey.length))
      return { target, path: (stored === named && path) || (inside ? inside[1] : target.displayPath) }
    }

    return transact(runtime, turn, policy, {
      targets: async () => Promise.all((await session.undoFiles(call, request, named)).map(find)),
      prepare: loaded => session.prepareUndo(call, request, named, loaded.map(file => file.input)),
    })
  },

  presentCall: args => ({ card: 'generic', kind: 'edit', title: `Undo ${typeof args?.file_path === 'string' ? args.file_path : ''}` }),

  presentResult: presentDiff,
}
