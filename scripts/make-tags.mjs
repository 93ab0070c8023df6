// Writes the anchor tag list: three-letter strings that cost one token in each of three tokenizers.
// Usage: node scripts/make-tags.mjs [--check]
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { ROOT } from './lib/paths.mjs'
import { loadTokenizers } from './lib/tokenizers.mjs'

const OUTPUT = join(ROOT, 'crates/core/src/tags.txt')

const OFFENSIVE_ENGLISH = `abo ass bra bum cum cnt cok coc dic die dik dyk fag fap fat fck fuc fuk fux gay god gyp hoe
  jap jew jiz kkk kok kys naz nig nip ped pee pig poo pis pus rap sex sht slt sob sod suc suk tit twt vag wog wop wtf xxx`
const OFFENSIVE_PINYIN = 'bie cao cnm dsb gan gun jib mlg mmp nmb nmd nnd rnm sao sha shi tmd wcn wdm'
/** `edit` takes this word in place of an anchor. */
const RESERVED = 'end'
const LEFT_OUT = new Set(`${OFFENSIVE_ENGLISH} ${OFFENSIVE_PINYIN} ${RESERVED}`.split(/\s+/))

const { values } = parseArgs({ options: { check: { type: 'boolean' } } })
const counters = Object.values(loadTokenizers())
const letters = [...'abcdefghijklmnopqrstuvwxyz']
const tags = letters
  .flatMap(first => letters.flatMap(second => letters.map(third => first + second + third)))
  .filter(tag => !LEFT_OUT.has(tag) && counters.every(count => count(tag) === 1))
const list = `${tags.join('\n')}\n`

if (!values.check) writeFileSync(OUTPUT, list)
else if (readFileSync(OUTPUT, 'utf8') !== list) {
  console.error(`${OUTPUT} is out of date; run node scripts/make-tags.mjs`)
  process.exit(1)
}
console.log(`${tags.length} tags`)
