// What is reported of later hosts, as far as the pinned one can be made to show it.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { fixture, headless } from './support/hosts.mjs'

test('prompt sections take the places that the host names', async t => {
  const { agent } = await headless({ t, patch: [fixture('section-orders')] })
  const landmarks = ['Use the read tool', 'A section between', 'Use the edit tool', 'Use the grep tool']
  assert.deepEqual(agent.systemPrompt.match(new RegExp(landmarks.join('|'), 'g')), landmarks)
})
