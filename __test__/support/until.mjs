import assert from 'node:assert/strict'
import { setTimeout } from 'node:timers/promises'

/** Waits for something that the host does in its own time, such as noticing a changed file. */
export async function until(holds) {
  for (let attempt = 0; attempt < 300; attempt++) {
    if (await holds()) return
    await setTimeout(100)
  }
  assert.fail(`never held: ${holds}`)
}
