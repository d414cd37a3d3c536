import { Journal, JournalError, memoryStore } from '@journal/memory'
import { waitFor } from '@journal/testkit'
import { consume, WorkflowError, Workflows } from '@journal/workflow'
import { expect, test, vi } from 'vitest'
import { z } from 'zod'
import { createWorld, DAY, refusal } from './world.ts'

test('there is no workflow without an authority', () => {
  expect(() => new Workflows(new Journal(memoryStore()), {})).toThrow('authority')
})

test('only true allows, and silence refuses', async () => {
  const { open } = await createWorld()
  for (const answer of ['yes', undefined, new Promise(() => {})]) {
    await refusal(open({ authority: () => answer, timeoutMs: 20 }).join('c'), 'FORBIDDEN')
  }
})

test('an object store or a source of receipts that never answers fails the call', async () => {
  const { open, put, read, clock } = await createWorld()
  const never = () => new Promise(() => {})
  const objects = { put: never, get: never, delete: never }
  const stuck = open({ objects, usageReceipts: never, effectReceipts: never, timeoutMs: 20 })
  await refusal(read(await put('m'), {}, stuck), 'STORE_UNAVAILABLE')
  await refusal(put('n', {}, stuck), 'STORE_UNAVAILABLE')
  await refusal(stuck.recordUsage({ participantId: 'a', receiptId: 'r' }), 'STORE_UNAVAILABLE')
  await refusal(stuck.workflows.project({ projectId: 'p', actor: 'x' }).recordFact('r'), 'STORE_UNAVAILABLE')
  clock.now += 365 * DAY
  await refusal(stuck.workflows.sweep(), 'STORE_UNAVAILABLE')
})

test('the authority learns who does what, where and to whom', async () => {
  const { open, send } = await createWorld()
  const authority = vi.fn(() => true)
  await send('m', {}, open({ authority }))
  const request = {
    actor: 'tester',
    projectId: 'p',
    workflowId: 'w',
    action: 'send',
    participantId: 'a',
    otherParticipantId: 'b',
  }
  expect(authority.mock.calls).toEqual([[request], [request]])
})

test('bad input is refused and writes nothing', async () => {
  const { workflow, send, note, put, claim, thread } = await createWorld()
  const invalid = [
    () => workflow.join('line\nbreak'),
    () => workflow.replay({ limit: 201 }),
    async () => workflow.subscribe({ maxEvents: 10_001 }),
    async () => workflow.subscribe({ maxDurationMs: 300_001 }),
    () => send('m', { to: 'a' }),
    () => send('m', { purpose: 'question' }),
    () => send('m', { ttlMs: 7 * DAY + 1 }),
    () => claim('one', { leaseMS: 5 }),
    () => note('a', 'workflow/ended/4'),
    () => put('m', { key: '../mine' }),
    () => put('m', { bytes: 'text' }),
    () => put('m', { kind: 'sdk-cache' }),
    () => workflow.recordUsage({ participantId: 'a', receiptId: 'r', inputTokens: 1 }),
    () => consume(thread, { name: 'no handler' }),
    () => consume(thread, { name: 'x'.repeat(129), handle() {} }),
    () => consume(workflow, { name: 'no thread', handle() {} }),
  ]
  for (const call of invalid) await refusal(call(), 'INVALID_ARGUMENT')
  for (const value of [1n, new Date(), new (class Point {})(), Number.NaN]) {
    await expect(send('m', { payload: { value } })).rejects.toMatchObject({ path: 'message.payload.value' })
    await refusal(note('a', 'e', { privateData: { value } }), 'INVALID_EVENT')
  }
  await refusal(send('m', { payload: { text: 'x'.repeat(64_000) } }), 'LIMIT_EXCEEDED')
  await refusal(put('m', { bytes: new Uint8Array(2 ** 20 + 1) }), 'LIMIT_EXCEEDED')
  expect((await thread.head()).sequenceNumber).toBe(3)
})

test('a payload is taken as it was at the call, with any key', async () => {
  const { send, claim } = await createWorld()
  const text = '{"__proto__":{"x":1},"list":[1]}'
  const payload = JSON.parse(text)
  const sending = send('m', { payload })
  payload.list.push(2)
  await sending
  expect(JSON.stringify((await claim()).message.payload)).toBe(text)
})

test('a capability that was not pinned is refused, as a WorkflowError', async () => {
  const { send } = await createWorld(undefined, { providers: [{ providerId: 'p', capabilities: ['replay'] }] })
  const error = await send('m').catch((thrown) => thrown)
  expect([error.code, error instanceof WorkflowError, error instanceof JournalError]).toEqual([
    'CAPABILITY_MISSING',
    true,
    true,
  ])
})

test('a journal with a registry of its own can hold workflows', async () => {
  const { put, read } = await createWorld([new Journal(memoryStore(), { events: { CHAT: z.object({}) } })])
  expect((await read(await put('m'))).byteLength).toBe(1)
})

test('an event of a newer release stops the workflow instead of being skipped', async () => {
  const { thread, send } = await createWorld()
  await thread.append([{ type: 'FROM_THE_FUTURE' }])
  await refusal(send('m'), 'SCHEMA_MISMATCH')
})

test('an idle subscription reads nothing, and is woken by a commit', async () => {
  const store = memoryStore()
  const { workflow, note } = await createWorld([new Journal(store, { pollIntervalMs: DAY })])
  const next = workflow.subscribe({ after: (await workflow.replay()).cursor, maxEvents: 1 })[Symbol.asyncIterator]()
  const waiting = next.next()
  await new Promise((resolve) => setTimeout(resolve, 50))
  const reads = vi.spyOn(store, 'read')
  await new Promise((resolve) => setTimeout(resolve, 300))
  expect(reads).not.toHaveBeenCalled()
  await note('a', 'e')
  const { value } = await waiting
  expect([value.eventId, await next.next()]).toEqual(['e', { done: true, value: value.cursor }])
})

test('a subscription ends with a cursor when its time is up, and rejects when it is aborted', async () => {
  const { workflow } = await createWorld()
  const { cursor: after } = await workflow.replay()
  const first = (options) =>
    workflow
      .subscribe({ after, ...options })
      [Symbol.asyncIterator]()
      .next()
  expect(await first({ maxDurationMs: 20 })).toEqual({ done: true, value: after })
  await expect(first({ signal: AbortSignal.timeout(20) })).rejects.toMatchObject({ name: 'TimeoutError' })
})

test('a sweeper and a consumer end when the journal closes', async () => {
  const { workflow, journal, thread } = await createWorld()
  const [handle, onError] = [vi.fn(), vi.fn()]
  const running = [workflow.workflows.runSweeper({ onError }), consume(thread, { name: 'c', handle })]
  await waitFor(() => handle.mock.calls.length > 0)
  await journal.close()
  await Promise.all(running)
  expect(onError).not.toHaveBeenCalled()
})

test('the sweeper reports a failure and keeps going until it is stopped', async () => {
  const { workflow, put, clock, objects } = await createWorld()
  await put('m')
  clock.now += 365 * DAY
  const deletes = vi.spyOn(objects, 'delete').mockRejectedValueOnce(new Error('offline'))
  const [stop, onError] = [new AbortController(), vi.fn()]
  const running = workflow.workflows.runSweeper({ signal: stop.signal, onError, intervalMs: 1 })
  await waitFor(() => deletes.mock.calls.length === 2)
  stop.abort()
  await running
  expect(onError).toHaveBeenCalledOnce()
})
