/**
 * The files that a call names, for a row's title. The arguments are unchecked, and the web client uses this too.
 * @param {any} args
 * @returns {string[]}
 */
export function namedPaths(args) {
  const items = Array.isArray(args?.edits) ? args.edits : []
  const named = [args, ...items].flatMap(item => [item?.file_path ?? item?.path, item?.to_file])
  return [...new Set(named.filter(path => typeof path === 'string' && path))]
}
