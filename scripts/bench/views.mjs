import { printTable, ratio } from './table.mjs'
import { webViews } from './web.mjs'

export default async function views() {
  const rows = (await webViews()).map(({ name, ours, builtin }) => [name, `**${ratio(ours, builtin)}**`, ours, builtin])
  printTable(['View', 'Ratio', 'Ours, ms', 'Stock, ms'], rows)
}
