import { Journal, memoryStore } from '@journal/memory'
import { restorable } from '@journal/testkit'
import { expect, test } from 'vitest'
import { createWorld, refusal } from './world.ts'

async function restorableWorld() {
  const { store, backUp } = restorable(memoryStore)
  return { ...(await createWorld([new Journal({ ...store }), new Journal({ ...store })])), backUp }
}

test('a restored workflow never gives one message to two owners', async () => {
  const { workflow, open, send, claim, note, backUp } = await restorableWorld()
  await send('only')
  const restore = backUp()
  await note('a', 'lost')
  restore()
  expect(await claim('one', {}, open())).toBeDefined()
  expect(await claim('two', {}, workflow)).toBeUndefined()
})

test('a claim that the store lost cannot acknowledge what another has claimed since', async () => {
  const { workflow, open, send, claim, backUp } = await restorableWorld()
  await send('only')
  const restore = backUp()
  const lost = await claim('one')
  restore()
  await claim('two', {}, open())
  await refusal(workflow.present(lost), 'CLAIM_LOST')
})

test('a cursor from a history that the store lost is refused', async () => {
  const { workflow, open, note, backUp } = await restorableWorld()
  const restore = backUp()
  await note('a', 'lost')
  const { cursor: after } = await workflow.replay({ participantId: 'a' })
  const whole = await workflow.replay()
  restore()
  const other = open()
  for (const eventId of ['new 1', 'new 2']) await note('a', eventId, {}, other)
  await refusal(workflow.replay({ participantId: 'a', after }), 'INVALID_CURSOR')
  await refusal(workflow.replay({ after: whole.cursor }), 'INVALID_CURSOR')
  await refusal(workflow.subscribe({ participantId: 'a', after })[Symbol.asyncIterator]().next(), 'INVALID_CURSOR')
  await refusal(workflow.fork({ participantId: 'c', from: 'a', cursor: after }), 'INVALID_CURSOR')
})
