// One file's diff. The host's own block has no context rows and no gutter.
import { Card } from './card.jsx'
import { FileLink } from './file-link.jsx'

/** @import { Translate } from '../types.js' */
/** @import { DiffLine, FileDiff } from './meta.js' */

const SIGNS = /** @type {const} */ ({
  ' ': { Tag: 'div', change: undefined, copiedAs: undefined },
  '-': { Tag: 'del', change: 'removed', copiedAs: '-' },
  '+': { Tag: 'ins', change: 'added', copiedAs: '+' },
  '<': { Tag: 'del', change: 'movedOut', copiedAs: '-' },
  '>': { Tag: 'ins', change: 'movedIn', copiedAs: '+' },
})

/** @param {{ file: FileDiff, openFile(path: string): void, t: Translate }} props */
export function DiffCard({ file, openFile, t }) {
  const { path, hunks, lines, created, deleted, truncated } = file
  const changedLines = () => lines.flatMap(({ sign, text }) => (SIGNS[sign].copiedAs ? `${SIGNS[sign].copiedAs} ${text}` : []))
  return (
    <Card
      label={deleted ? path : <FileLink path={path} openFile={openFile} />}
      facts={<>{(created || deleted) && <span>{t(created ? 'created' : 'deleted')}</span>}<Counts files={[file]} t={t} /></>}
      lines={lines}
      textToCopy={() => [path, ...changedLines()].join('\n')}
      note={truncated && t('diffCut')}
      t={t}
    >
      {count => (
        <div className="hashline-diff">
          {runsOf(hunks, count).map((runs, hunk) => (
            <div key={hunk} className="hashline-hunk">{runs.map((run, index) => <Run key={index} lines={run} t={t} />)}</div>
          ))}
        </div>
      )}
    </Card>
  )
}

/** @param {{ files: FileDiff[], t: Translate }} props */
export function Counts({ files, t }) {
  /** @param {'added' | 'removed' | 'movedIn' | 'movedOut'} change */
  const total = change => files.reduce((sum, file) => sum + file[change], 0)
  const [added, removed, moved] = [total('added'), total('removed'), Math.max(total('movedIn'), total('movedOut'))]
  return (
    <span className="hashline-counts">
      {added > 0 && <span data-change="added">+{added}</span>}
      {removed > 0 && <span data-change="removed">-{removed}</span>}
      {moved > 0 && <span data-change="movedIn">{t('moved', { count: moved })}</span>}
    </span>
  )
}

/**
 * Neighbours with one sign are drawn as columns of text, which lays out far faster than an element for each.
 * @param {{ lines: DiffLine[], t: Translate }} props
 */
function Run({ lines, t }) {
  const { Tag, change } = SIGNS[lines[0].sign]
  const column = (/** @type {keyof DiffLine} */ part) => lines.map(line => `${line[part]}\n`).join('')
  return (
    <div className="hashline-run" data-change={change}>
      {change && <span className={change.startsWith('moved') ? 'hashline-move' : 'hashline-spoken'}>{t(change)}</span>}
      <div className="hashline-gutter" aria-hidden>{column('anchor')}</div>
      <div className="hashline-signs" aria-hidden>{change && column('sign')}</div>
      <Tag className="hashline-code">{column('text')}</Tag>
    </div>
  )
}

/**
 * The first `count` lines, by hunk and then by sign.
 * @param {DiffLine[][]} hunks
 * @param {number} count
 */
function runsOf(hunks, count) {
  /** @type {DiffLine[][][]} */
  const shown = []
  for (const hunk of hunks) {
    if (count <= 0) break
    /** @type {DiffLine[][]} */
    const runs = []
    for (const line of hunk.slice(0, count)) {
      const run = runs.at(-1)
      if (run?.[0].sign === line.sign) run.push(line)
      else runs.push([line])
    }
    shown.push(runs)
    count -= hunk.length
  }
  return shown
}
