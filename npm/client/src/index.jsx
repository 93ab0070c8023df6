// The client's entry: which component goes into which of the host's slots.
import { NAMESPACE } from '../../plugin/settings.js'
import { en } from './en.js'
import cardStyles from './rows/card.css'
import { EditRow, UndoRow } from './rows/edit-row.jsx'
import { GrepRow } from './rows/grep-row.jsx'
import { ReadRow } from './rows/read-row.jsx'
import rowStyles from './rows/row.css'
import { SettingsCard } from './settings/settings-card.jsx'
import settingsStyles from './settings/settings.css'
import { zh } from './zh.js'

/** @import { FC } from 'react' */
/** @import { Context, Translate } from './types.js' */

/** The lowest number wins, and the stock rows have 0. */
const BEFORE_STOCK = -100
const OWN_ROWS = { hashline_read: ReadRow, hashline_edit: EditRow, hashline_grep: GrepRow, hashline_undo: UndoRow, undo_edit: UndoRow }
const TAKEOVER_ROWS = { read: ReadRow, edit: EditRow }

export const inject = ['slots', 'settingsScope', 'locale']

/** @param {Context} ctx */
export function apply(ctx) {
  const settings = ctx.settingsScope.bind({ namespace: NAMESPACE })

  /** @type {(name: string, key: string, component: FC<any>, priority?: number) => () => void} */
  const fill = (name, key, component, priority = 0) =>
    ctx.slots.inject(name, () => ctx.slots.register({ name, key, priority, locale: NAMESPACE }, component))
  /** @param {Record<string, FC<any>>} rows */
  const showRows = rows => Object.entries(rows).map(([tool, row]) => fill('tool.call.toolview', tool, row, BEFORE_STOCK))

  /** @type {Array<() => void>} */
  let takeover = []
  function followSettings() {
    // A browser on another machine is told no settings. Our rows show the host's own results too, so they stay.
    const { enabled = true, replaceBuiltinEdit = true } = settings.getSnapshot().value ?? {}
    if (!enabled || !replaceBuiltinEdit) takeover.splice(0).forEach(dispose => dispose())
    else if (takeover.length === 0) takeover = showRows(TAKEOVER_ROWS)
  }

  ctx.effect(addStyles)
  ctx.effect(() => ctx.locale.register(NAMESPACE, { en, zh }))
  fill('settings.plugin.item', NAMESPACE, (/** @type {{ t: Translate }} */ { t }) => <SettingsCard scope={settings} t={t} />)
  showRows(OWN_ROWS)
  followSettings()
  ctx.effect(() => settings.subscribe(followSettings))
}

function addStyles() {
  const style = document.createElement('style')
  // The host gives a tag that has no owner to whichever plugin it loads next.
  style.dataset.plugin = 'dsh-hashline'
  style.textContent = rowStyles + cardStyles + settingsStyles
  document.head.append(style)
  return () => style.remove()
}
