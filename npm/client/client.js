// @ts-nocheck
globalThis['__ModuleLoader__'].load({ id: 'dsh-hashline', factory: () => ({ inject: [], apply() {} }) })
