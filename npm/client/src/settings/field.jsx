// One setting: its label, its control, and a line of help or of what went wrong.
import { useId, useState } from 'react'
import { FIELDS } from '../../../plugin/settings.js'

/** @import { Translate, Words } from '../types.js' */
/** @typedef {string | number | boolean} Value */

/**
 * @param {object} props
 * @param {keyof typeof FIELDS} props.name
 * @param {Value} props.stored
 * @param {boolean} props.isOverridden
 * @param {(value: Value | undefined) => Promise<boolean>} props.save
 * @param {Translate} props.t
 */
export function Field({ name, stored, isOverridden, save, t }) {
  const { options, range } = FIELDS[name]
  const id = useId()
  const [draft, setDraft] = useState(/** @type {Value | undefined} */ (undefined))
  const [wasRejected, setRejected] = useState(false)
  const shown = draft ?? stored
  const isValid = !range || (/^\s*\d+\s*$/.test(String(shown)) && Number(shown) >= range.min && Number(shown) <= range.max)
  const problem = isValid ? wasRejected && t('rejected') : t('outOfRange', range)

  /** @param {Value} [value] None resets. */
  async function commit(value) {
    setDraft(value)
    setRejected(!(await save(value)))
    // The user may have typed on while this was saved.
    setDraft(latest => (latest === value ? undefined : latest))
  }

  function commitTyped() {
    if (typeof draft !== 'string' || !isValid) return
    if (Number(draft) === stored) setDraft(undefined)
    else void commit(Number(draft))
  }

  function reset() {
    // The button is about to go, and would take the keyboard's place with it.
    document.getElementById(id)?.focus()
    void commit()
  }

  function control() {
    const common = { id, 'aria-describedby': `${id}help` }
    if (options) {
      return (
        <select {...common} value={String(shown)} onChange={event => commit(event.target.value)}>
          {options.map(option => <option key={option} value={option}>{t(/** @type {keyof Words} */ (`${name}.${option}`))}</option>)}
        </select>
      )
    }
    if (!range) return <input {...common} type="checkbox" role="switch" checked={Boolean(shown)} onChange={event => commit(event.target.checked)} />
    return (
      <input
        {...common}
        type="text"
        inputMode="numeric"
        aria-invalid={!isValid}
        value={String(shown)}
        onChange={event => setDraft(event.target.value)}
        onBlur={commitTyped}
        onKeyDown={event => event.key === 'Enter' && commitTyped()}
      />
    )
  }

  return (
    <div className="hashline-field" data-setting={name}>
      <div className="hashline-field-name">
        <label htmlFor={id}>{t(name)}</label>
        {isOverridden && <span className="hashline-badge">{t('overridden')}</span>}
        {isOverridden && <button type="button" className="hashline-reset" onClick={reset}>{t('reset')}</button>}
      </div>
      {control()}
      <p id={`${id}help`} className="hashline-help" role={problem ? 'alert' : undefined}>{problem || t(`${name}.help`)}</p>
    </div>
  )
}
