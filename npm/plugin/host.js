// The host's own modules. Its loader gives the running instances, however the plugin was installed.

/** @typedef {Awaited<ReturnType<typeof loadHost>>} Host */

/** @param {import('./types.js').Context} ctx */
export async function loadHost(ctx) {
  const load = (/** @type {string} */ name) => ctx.loader.import(`@deepseek-ai/${name}`)
  const [llm, fs, sandbox, schemastery, paths, local, yaml] = await Promise.all([
    ...['dsh-llm', 'dsh-fs', 'dsh-sandbox', 'schemastery', 'dsh-home-paths'].map(load),
    load('dsh-fs-local').catch(() => undefined),
    // Only front matter needs it, so a host without it fails there and not here.
    ctx.loader.import('yaml').catch(cause => ({ parse() { throw cause } })),
  ])

  /**
   * An error whose code the host keeps.
   * @param {string} code
   * @param {string} message
   * @returns {Error}
   */
  const error = (code, message) => new (code.startsWith('FS_') ? fs.FsError : llm.HarnessError)(message, code)

  return {
    sandbox,
    schema: schemastery.default,
    /** @type {Function | undefined} */
    LocalFileSystem: local?.LocalFileSystem,
    /** @type {string} */
    dataDirectory: paths.dshHomePath('plugins', 'dsh-hashline'),
    /** @type {import('./guidance.js').ParseYaml} */
    parseYaml: yaml.parse,
    error,
    /**
     * Turns a refusal from the addon into the host's kind of error, and leaves any other as it is.
     * @param {any} thrown
     */
    adopt: thrown => (thrown instanceof llm.HarnessError || !/^(HASHLINE|FS|SEARCH)_/.test(thrown?.code) ? thrown : error(thrown.code, thrown.message)),
  }
}
