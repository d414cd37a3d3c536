import { readFileSync } from 'node:fs'
import { Journal, memoryStore } from '@journal/memory'
import { consume, Workflows, workflowJournal } from '@journal/workflow'
import { expect, test, vi } from 'vitest'
import { bytesOf, refusal } from './world.ts'

// What release 0.0.0 stored: a heading, then each thread's record and its events. Add samples; never change one.
const text = readFileSync(new URL('samples/0.0.0.jsonl', import.meta.url), 'utf8')

async function openSample({ withSnapshot = true, ...options } = {}) {
  const [{ now, cursor, objects }, ...lines] = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const threads = []
  for (const { record, event } of lines) {
    if (record) threads.push({ record, events: [] })
    else threads.at(-1).events.push(event)
  }
  const journal = new Journal(memoryStore())
  for (const { record, events } of threads) {
    if (withSnapshot || events[0]?.type !== 'HEAD') await journal.maintenance().restore(record, events)
  }
  const used = { projectId: 'p', workflowId: 'w', participantId: 'a', meter: 'llm', modelId: 'm' }
  const workflows = new Workflows(journal, {
    authority: () => true,
    clock: () => now,
    objects: { get: async (key) => bytesOf(objects[key]), put: vi.fn(), delete: vi.fn() },
    usageReceipts: (receiptId) => ({ receiptId, ...used, measurements: { requests: 1 } }),
    ...options,
  })
  const thread = workflowJournal(journal).thread({ sessionId: 'p', threadId: 'w' })
  return { workflows, thread, cursor, workflow: workflows.workflow({ projectId: 'p', workflowId: 'w', actor: 'x' }) }
}

test.for([true, false])('a stored workflow goes on where it was (with its snapshot: %s)', async (withSnapshot) => {
  const { workflow, cursor } = await openSample({ withSnapshot })
  expect(await workflow.participants()).toMatchObject([
    { participantId: 'a' },
    { participantId: 'b' },
    { participantId: 'c', status: 'cancelled', executionFence: 2, forkedFrom: { participantId: 'a' } },
  ])
  const { events } = await workflow.replay({ participantId: 'a', after: cursor })
  const sent = events.filter(({ type }) => type === 'MESSAGE_SENT')
  const messages = sent.map(({ position }) => workflow.message({ participantId: 'a', messageId: position }))
  expect((await Promise.all(messages)).map(({ status }) => status)).toEqual(['acknowledged', 'cancelled', 'presented'])
  const repeat = await workflow.send({ from: 'a', to: 'b', idempotencyKey: 'done', payload: { key: 'done' } })
  expect(repeat.isDuplicate).toBe(true)
  const held = await workflow.claim({ participantId: 'b', owner: 'one' })
  expect([held.attempt, await workflow.acknowledge(held)]).toEqual([1, { isDuplicate: false }])
  for (const receiptId of ['1', '2']) await workflow.recordUsage({ participantId: 'a', receiptId })
  expect((await workflow.reconcileUsage({ receipts: 2 })).meters[0].amount).toBe('0.2')
})

test("stored material, facts, rate cards and a consumer's cursor still hold", async () => {
  const rateCards = [{ id: 'list', version: '1', meter: 'llm', unit: 'EUR', models: {} }]
  const { workflows, workflow, thread } = await openSample({ rateCards })
  const { position } = (await workflow.replay()).events.find(({ eventId }) => eventId === 'patch')
  expect((await workflow.readMaterial({ participantId: 'b', materialId: position })).bytes).toEqual(bytesOf('patch'))
  expect(await workflows.sweep()).toEqual({ examined: 1, removed: 0 })
  expect((await workflows.project({ projectId: 'p', actor: 'x' }).facts()).events).toMatchObject([{ receiptId: '1' }])
  await refusal(workflow.recordUsage({ participantId: 'a', receiptId: '2' }), 'RATE_CARD_CHANGED')
  await workflow.join('d')
  const handle = vi.fn()
  await consume(thread, { name: 'mail', until: 'caught-up', handle })
  expect(handle.mock.calls).toMatchObject([[[{ participantId: 'd' }], {}]])
})
