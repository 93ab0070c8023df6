// Gives `hashline_grep` the look that the host gives `grep`.
import { IconSearchOutline16, SearchBlock } from '@deepseek-ai/dsh-client-ui-primitives'
import { callOf } from './call.js'
import { HOST_FOLD, labelsOf } from './host-block.js'
import { matchesOf } from './meta.js'
import { ToolRow } from './tool-row.jsx'

/** @param {import('../types.js').RowProps} props */
export function GrepRow(props) {
  const call = callOf(props.block)
  const matches = matchesOf(call.meta)
  const pattern = call.args?.pattern
  return (
    <ToolRow {...props} call={call} icon={<IconSearchOutline16 size={14} />} title="Grep" detail={typeof pattern === 'string' && pattern}>
      {matches && <SearchBlock kind="matches" {...matches} maxLines={HOST_FOLD} labels={labelsOf(props.t)} className="hashline-host-block" />}
    </ToolRow>
  )
}
