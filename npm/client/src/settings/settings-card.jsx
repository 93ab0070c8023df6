// The plugin's card under Settings, Plugins. The host does not export its own card, so this one is made to match it.
import { IconChevronDownOutline14 } from '@deepseek-ai/dsh-client-ui-primitives'
import { useCallback, useRef, useState, useSyncExternalStore } from 'react'
import { FIELDS } from '../../../plugin/settings.js'
import { Field } from './field.jsx'

/** @import { Settings } from '../../../plugin/settings.js' */

const KEYS = /** @type {Array<keyof Settings>} */ (Object.keys(FIELDS))

/** @param {{ scope: import('../types.js').SettingsScope, t: import('../types.js').Translate }} props */
export function SettingsCard({ scope, t }) {
  const subscribe = useCallback((/** @type {() => void} */ listener) => scope.subscribe(listener), [scope])
  const { value: values, user, writable } = useSyncExternalStore(subscribe, () => scope.getSnapshot())
  const [isOpen, setOpen] = useState(false)
  const lastSave = useRef(Promise.resolve(true))
  if (!values) return null

  /**
   * A write that the host rejects still resolves, so only the next snapshot tells. That snapshot is held back while
   * another write waits, hence one at a time.
   * @param {keyof Settings} key
   * @param {unknown} value `undefined` resets.
   */
  function save(key, value) {
    const write = () => (value === undefined ? scope.unset(key) : scope.set(key, value))
    lastSave.current = lastSave.current.then(write).then(() => scope.getSnapshot().user?.[key] === value, () => false)
    return lastSave.current
  }

  return (
    <li className="hashline-settings" data-open={isOpen}>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span><strong>Hashline</strong>{t('description')}</span>
        <IconChevronDownOutline14 />
      </button>
      {isOpen && (
        <fieldset disabled={!writable}>
          {!writable && <p role="status" className="hashline-field hashline-help">{t('readOnly')}</p>}
          {KEYS.map(key => (
            <Field key={key} name={key} stored={values[key]} isOverridden={user?.[key] !== undefined} save={value => save(key, value)} t={t} />
          ))}
        </fieldset>
      )}
    </li>
  )
}
