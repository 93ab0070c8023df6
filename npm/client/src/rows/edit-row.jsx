import { DiffBlock, IconEditOutline16, IconRefreshOutline16, IconWarningOutline16 } from '@deepseek-ai/dsh-client-ui-primitives'
import { useMemo } from 'react'
import { namedPaths } from '../../../plugin/tools/named-paths.js'
import { callOf } from './call.js'
import { Counts, DiffCard } from './diff-card.jsx'
import { HOST_FOLD, labelsOf } from './host-block.js'
import { changesOf, hostDiffsOf } from './meta.js'
import { ToolRow } from './tool-row.jsx'

/** @import { RowProps } from '../types.js' */

/** @param {RowProps} props */
export const EditRow = props => <ChangeRow {...props} icon={<IconEditOutline16 size={14} />} title="Edit" />

/** @param {RowProps} props */
export const UndoRow = props => <ChangeRow {...props} icon={<IconRefreshOutline16 size={14} className="hashline-mirrored" />} title="Undo" />

/** @param {RowProps & { icon: import('react').ReactNode, title: string }} props */
function ChangeRow(props) {
  const { block, openFile, t } = props
  const call = useMemo(() => callOf(block), [block])
  const changes = useMemo(() => changesOf(call.meta), [call])
  if (!changes) {
    const diffs = hostDiffsOf(call.meta)
    return (
      <ToolRow {...props} call={call} paths={namedPaths(call.args)}>
        {diffs && <DiffBlock diffs={diffs} maxLines={HOST_FOLD} labels={labelsOf(t)} className="hashline-host-block" />}
      </ToolRow>
    )
  }

  const { files, warnings } = changes
  const warningIcon = <IconWarningOutline16 size={14} className="hashline-warning-icon" />
  const detail = <><Counts files={files} t={t} />{warnings.length > 0 && warningIcon}</>
  return (
    <ToolRow {...props} call={call} paths={files.map(file => file.path)} detail={detail}>
      {warnings.map((warning, index) => <p key={index} role="note" className="hashline-warning">{warningIcon}{warning}</p>)}
      {files.map((file, index) => <DiffCard key={index} file={file} openFile={openFile} t={t} />)}
    </ToolRow>
  )
}
