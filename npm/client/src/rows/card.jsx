// The frame around a file's lines: a banner with a copy button, and a fold.
import { writeClipboard } from '@deepseek-ai/dsh-client-ui-primitives'
import { useEffect, useState } from 'react'
import { HOST_FOLD } from './host-block.js'

/** @import { CSSProperties, ReactNode } from 'react' */
/** @import { Translate } from '../types.js' */

/** Room for three small changes with their context. */
const SHOWN_WHOLE = 24
const COPIED_MS = 1000

/**
 * @param {object} props
 * @param {ReactNode} props.label
 * @param {ReactNode} props.facts
 * @param {import('./meta.js').Line[]} props.lines
 * @param {() => string} props.textToCopy
 * @param {(count: number) => ReactNode} props.children Draws the first `count` lines, so folded ones cost nothing.
 * @param {string | false} [props.note]
 * @param {Translate} props.t
 */
export function Card({ label, facts, lines, textToCopy, children, note, t }) {
  const [isWhole, setWhole] = useState(false)
  const folds = lines.length > SHOWN_WHOLE
  const count = folds && !isWhole ? HOST_FOLD : lines.length
  const anchorWidth = lines.slice(0, count).reduce((widest, { anchor }) => Math.max(widest, anchor.length), 0)
  return (
    <div className="hashline-card" style={/** @type {CSSProperties} */ ({ '--hashline-anchor-width': `${anchorWidth}ch` })}>
      <div className="hashline-banner">
        <span className="hashline-label">{label}</span>
        {facts}
        <CopyButton text={textToCopy} t={t} />
      </div>
      {lines.length > 0 && children(count)}
      {folds && (
        <button type="button" className="hashline-fold" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? t('collapse') : t('more', { count: lines.length - HOST_FOLD })}
        </button>
      )}
      {note && <p className="hashline-note">{note}</p>}
    </div>
  )
}

/** @param {{ text: () => string, t: Translate }} props */
function CopyButton({ text, t }) {
  const [isCopied, setCopied] = useState(false)
  useEffect(() => {
    const timer = isCopied ? setTimeout(setCopied, COPIED_MS, false) : undefined
    return () => clearTimeout(timer)
  }, [isCopied])
  return (
    <button type="button" className="hashline-copy" onClick={() => writeClipboard(text()).then(setCopied)}>
      {t(isCopied ? 'copied' : 'copy')}
    </button>
  )
}
