import { IconBrowseOutline16, ReadBlock } from '@deepseek-ai/dsh-client-ui-primitives'
import { useMemo } from 'react'
import { namedPaths } from '../../../plugin/tools/named-paths.js'
import { callOf } from './call.js'
import { Card } from './card.jsx'
import { labelsOf } from './host-block.js'
import { listingOf } from './meta.js'
import { ToolRow } from './tool-row.jsx'

/** @param {import('../types.js').RowProps} props */
export function ReadRow(props) {
  const { block, t } = props
  const call = useMemo(() => callOf(block), [block])
  const listing = useMemo(() => listingOf(call.meta), [call])
  const paths = namedPaths(call.args ?? { path: call.meta?.path })
  const detail = listing?.symbol ?? (listing?.isOutline && t('outline'))
  return (
    <ToolRow {...props} call={call} icon={<IconBrowseOutline16 size={14} />} title="Read" paths={paths} detail={detail}>
      {listing && <ListingCard path={paths[0]} listing={listing} t={t} />}
    </ToolRow>
  )
}

/**
 * The host's block gives the highlighted lines. Its banner and fold are left out: they speak only Chinese, and
 * it would highlight every folded line before showing the first.
 * @param {{ path?: string, listing: import('./meta.js').Listing, t: import('../types.js').Translate }} props
 */
function ListingCard({ path, listing: { lines, totalLines, isOutline, extents, lang }, t }) {
  const numbered = useMemo(() => lines.map(({ anchor, text }) => ({ number: anchor, text })), [lines])
  const [first, last] = [lines[0], lines[lines.length - 1]].map(({ anchor }) => parseInt(anchor))
  const scope = isOutline ? t('outline') : lines.length < totalLines && t('window', { first, last, total: totalLines })
  return (
    <Card
      label={path}
      facts={<>{scope && <span>{scope}</span>}{lang && <code>{lang}</code>}</>}
      lines={lines}
      textToCopy={() => lines.map(line => line.text).join('\n')}
      t={t}
    >
      {count => (
        <div className="hashline-listing">
          <ReadBlock lines={numbered.slice(0, count)} totalLines={count} maxLines={count} lang={lang} labels={labelsOf(t)} />
          {extents && <div className="hashline-extents" title={t('extents')}>{extents.slice(0, count).join('\n')}</div>}
        </div>
      )}
    </Card>
  )
}
