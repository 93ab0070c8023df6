import { transact } from '../transaction.js'
import { presentDiff } from './diff-card.js'
import { namedPaths } from './named-paths.js'
import { jsonOf } from './turn.js'

/** @type {import('../types.js').Tool} */
export const edit = {
  async run(runtime, turn) {
    const { addon, files } = runtime
    const { exec, call, session } = turn
    const request = new addon.EditRequest(jsonOf(exec), call)
    const policy = await files.sandbox.policy(exec)
    return transact(runtime, turn, policy, {
      targets: () => Promise.all(request.paths.map(async path => ({ path, target: await files.resolve(path, exec, policy) }))),
      async prepare(loaded) {
        if (request.isLiteral) loaded[0].input.observation = await files.observation(loaded[0], exec)
        return session.prepareEdit(call, request, loaded.map(file => file.input))
      },
    })
  },

  presentCall(args) {
    const paths = namedPaths(args)
    return { card: 'generic', kind: 'edit', title: `Edit ${paths.join(', ')}`, locations: paths.map(path => ({ path })) }
  },

  presentResult: presentDiff,
}
