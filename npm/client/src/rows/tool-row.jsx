// The line that a call takes in the conversation. The host does not export its own, so this one is made to match it.
import { DisclosureRow, IconInspectOutline12, StateDot } from '@deepseek-ai/dsh-client-ui-primitives'
import { Fragment, useState } from 'react'
import { FileLink } from './file-link.jsx'

/** @import { ReactNode } from 'react' */

/**
 * @typedef {object} Content
 * @property {ReturnType<typeof import('./call.js').callOf>} call
 * @property {ReactNode} icon
 * @property {string} title In English in every language, as the host's titles are.
 * @property {string[]} [paths]
 * @property {ReactNode} [detail] Follows the paths.
 * @property {ReactNode} [children] What the row opens to, in place of the result's text.
 */

/** @param {import('../types.js').RowProps & Content} props */
export function ToolRow({ toolName, cwd, openFile, inspect, t, call: { state, text }, icon, title, paths = [], detail, children }) {
  const [isOpen, setOpen] = useState(false)
  const canOpen = Boolean(children || text)
  const summary = state === 'error' && text
    ? <span className="hashline-failure">{text.split('\n', 1)[0]}</span>
    : (paths.length > 0 || detail) && (
      <>
        {paths.map((path, index) => (
          <Fragment key={index}>
            {index > 0 && <span className="hashline-comma">,</span>}
            <FileLink path={path} label={withinWorkspace(path, cwd)} openFile={openFile} />
          </Fragment>
        ))}
        {detail && <span className="hashline-detail">{detail}</span>}
      </>
    )

  return (
    <div className="hashline-row" data-tool={toolName} data-state={state}>
      {state !== 'ok' && <span className="hashline-spoken">{t(state)}</span>}
      <DisclosureRow
        rowClassName="hashline-heading"
        chevronClassName="hashline-chevron"
        icon={state === 'error' ? <StateDot state="error" /> : state === 'stopped' ? <StateDot state="warning" /> : icon}
        title={title}
        open={isOpen && canOpen}
        expandable={canOpen}
        expandOnRowClick
        keepContentWhenOpen
        onToggle={() => setOpen(!isOpen)}
        collapsedContent={summary && <span className="hashline-summary">{summary}</span>}
      >
        {children || <div className="hashline-text"><span aria-hidden>OUT</span><samp>{text}</samp></div>}
        {inspect && <button type="button" className="hashline-inspect" onClick={inspect}><IconInspectOutline12 />Inspect</button>}
      </DisclosureRow>
    </div>
  )
}

/**
 * @param {string} path
 * @param {string} [cwd]
 */
const withinWorkspace = (path, cwd) => (cwd && path.startsWith(cwd) && /^[\\/](.+)/s.exec(path.slice(cwd.length))?.[1]) || path
