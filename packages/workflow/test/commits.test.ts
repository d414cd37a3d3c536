import { setTimeout as sleep } from 'node:timers/promises'
import { withFaults } from '@journal/conformance'
import { Journal, memoryStore, ReadOnlyError } from '@journal/memory'
import { Workflows } from '@journal/workflow'
import { expect, test, vi } from 'vitest'
import { bytesOf, createWorld, DAY, finish, refusal } from './world.ts'

const keys = (count, prefix = '') => Array.from({ length: count }, (_, index) => `${prefix}${index}`)

test('calls that wait together share one commit and need no lookup, in the order of the calls', async () => {
  const store = memoryStore()
  const { send } = await createWorld([new Journal(store)])
  await send('first')
  const [appends, heads] = [vi.spyOn(store, 'append'), vi.spyOn(store, 'head')]
  const sent = await Promise.all(keys(50).map((key) => send(key)))
  expect([appends.mock.calls.length, heads.mock.calls.length]).toEqual([1, 0])
  expect(sent.map(({ messageId }) => messageId)).toEqual(keys(50).map((_, index) => 6 + 2 * index))
})

test("a worker's reply reads nothing, and goes to the sender whatever the handler does to its message", async () => {
  const store = memoryStore()
  const { workflow, send, stored } = await createWorld([new Journal(store)])
  const { messageId, conversationId } = await send('m')
  await workflow.join('c')
  const [reads, stop] = [vi.spyOn(store, 'read'), new AbortController()]
  function handle(message) {
    Object.assign(message, { from: 'c', conversationId: 'other' })
    reads.mockClear()
    stop.abort()
    return { reply: { payload: {} } }
  }
  await workflow.work({ participantId: 'b', handle, signal: stop.signal })
  expect(reads).not.toHaveBeenCalled()
  expect((await stored('MESSAGE_SENT'))[1]).toMatchObject({ to: 'a', replyTo: messageId, conversationId })
})

test('a new step makes no append that is refused', async () => {
  const { workflow, thread, send, claim, put, statusOf } = await createWorld()
  const appends = vi.spyOn(Object.getPrototypeOf(thread), 'append')
  const [message] = [await send('m'), await put('m')]
  await finish(workflow, await claim())
  expect(await statusOf(message)).toBe('acknowledged')
  const outcomes = new Set(appends.mock.settledResults.map(({ type }) => type))
  appends.mockRestore()
  expect([...outcomes]).toEqual(['fulfilled'])
})

test('of a run of repeats only the first is tried as a write', async () => {
  const { thread, send } = await createWorld()
  for (const key of keys(5)) await send(key)
  const appends = vi.spyOn(Object.getPrototypeOf(thread), 'append')
  for (const key of keys(5)) expect((await send(key)).isDuplicate).toBe(true)
  const outcomes = appends.mock.settledResults.map(({ type }) => type)
  appends.mockRestore()
  expect(outcomes).toEqual(['rejected'])
})

test('after a repeat, steps that take turns with repeats make no append that is refused', async () => {
  const { thread, send } = await createWorld()
  await Promise.all([send('first'), send('second')]).then(() => send('first'))
  const appends = vi.spyOn(Object.getPrototypeOf(thread), 'append')
  for (const key of keys(20)) await send(key).then(() => send(key))
  const outcomes = appends.mock.settledResults.map(({ type }) => type)
  appends.mockRestore()
  expect(outcomes).toEqual(keys(20).map(() => 'fulfilled'))
})

test('a repeat is answered by a store that takes no writes, also while two processes take turns', async () => {
  const store = memoryStore()
  const { open, send } = await createWorld([new Journal(store), new Journal(store)])
  await send('1')
  await send('2', {}, open())
  await send('3')
  vi.spyOn(store, 'append').mockRejectedValue(new ReadOnlyError('It is a replica.'))
  expect((await send('1')).isDuplicate).toBe(true)
  await refusal(send('4'), 'READ_ONLY')
})

test('a repeat among new steps that were not looked up adds nothing, and moves none of them', async () => {
  const { send, stored, claim } = await createWorld()
  const original = await send('old')
  const [before, repeat, after] = await Promise.all([send('before'), send('old'), send('after')])
  expect(repeat).toEqual({ ...original, isDuplicate: true })
  const ids = [original, before, after].map(({ messageId }) => messageId)
  expect((await stored('MESSAGE_SENT')).map((event) => event.threadSequenceNumber)).toEqual(ids)
  expect((await stored('MESSAGE_ADMITTED')).map(({ messageId }) => messageId)).toEqual(ids)
  expect((await claim()).message.payload).toEqual({ key: 'old' })
})

test('an event that cannot be read fails only the call that repeats its id', async () => {
  const store = memoryStore()
  const { note } = await createWorld([new Journal(store)])
  await note('a', 'lost')
  const read = store.read.bind(store)
  vi.spyOn(store, 'read').mockImplementation(async (...args) => ({ ...(await read(...args)), frames: [] }))
  const outcomes = await Promise.allSettled([note('a', 'lost'), note('a', 'new')])
  expect(outcomes.map((outcome) => outcome.reason?.code)).toEqual(['CORRUPT_EVENT', undefined])
})

test('a reply may be called right after its acknowledgement, without waiting for it', async () => {
  const { workflow, send, claim } = await createWorld()
  const { messageId } = await send('m')
  const acknowledged = finish(workflow, await claim())
  const [reply] = await Promise.all([send('r', { from: 'b', to: 'a', replyTo: { messageId } }), acknowledged])
  expect(reply.replyTo).toBe(messageId)
})

test('a delete takes effect in its place among the calls', async () => {
  const { workflow } = await createWorld()
  await Promise.all([workflow.join('before'), workflow.delete(), workflow.join('after')])
  expect(await workflow.participants()).toMatchObject([{ participantId: 'after' }])
})

test('a process whose store lost commits, and has grown past them again, folds afresh', async () => {
  const [first, restored] = [memoryStore(), memoryStore()]
  const store = { ...first }
  const on = (one) =>
    new Workflows(new Journal(one), { authority: () => true }).workflow({ projectId: 'p', workflowId: 'w', actor: 'x' })
  const workflow = on(store)
  await workflow.join('lost')
  for (const name of ['kept', 'later']) await on(restored).join(name)
  Object.assign(store, restored)
  expect(await workflow.participants()).toMatchObject([{ participantId: 'kept' }, { participantId: 'later' }])
})

test('a bad call fails alone', async () => {
  const { send, note } = await createWorld()
  const calls = [send('1'), send('2', { payload: { at: new Date() } }), note('nobody', 'e'), send('3')]
  const outcomes = (await Promise.allSettled(calls)).map((outcome) => outcome.reason?.code)
  expect(outcomes).toEqual([undefined, 'INVALID_EVENT', 'PARTICIPANT_NOT_FOUND', undefined])
})

test("calls that pass the journal's limit only together are committed apart", async () => {
  const { send, stored } = await createWorld([new Journal(memoryStore(), { limits: { maxAppendEvents: 4 } })])
  await Promise.all(keys(3).map((key) => send(key)))
  expect(await stored('MESSAGE_SENT')).toHaveLength(3)
})

test('a slow process gets its turn beside one that commits without pause', async () => {
  const { note, open } = await createWorld()
  let isDone = false
  const busy = (async () => {
    for (let index = 0; !isDone; index++) await note('a', `busy${index}`)
  })()
  let asked = 0
  const slow = open({ authority: () => sleep(20, ++asked > 0) })
  for (const key of keys(3)) await note('b', key, {}, slow)
  isDone = true
  await busy
  expect(asked).toBeLessThanOrEqual(3 * 6)
})

test('a turn that a dead process left is taken over', async () => {
  const { note, thread } = await createWorld()
  await thread.append([], { setMarks: { 'workflow.turn': 'dead' } })
  await note('a', 'e')
  expect((await thread.marks()).marks).toEqual({})
})

test('a step whose outcome is unknown takes effect once when it is repeated', async () => {
  let isCut = false
  let isArmed = false
  function choose(method) {
    if (isCut) return 'lost-request'
    isCut = isArmed && method === 'append'
    return isCut ? 'lost-reply' : undefined
  }
  const { workflow, send, claim, stored } = await createWorld([
    new Journal(withFaults(memoryStore(), { choose }), { timeoutMs: 300 }),
  ])
  async function twice(step) {
    isArmed = true
    await expect(step()).rejects.toMatchObject({ code: 'COMMIT_UNKNOWN', events: [] })
    isArmed = isCut = false
    return step()
  }
  await send('first', { purpose: 'progress' })
  expect((await twice(() => send('m'))).isDuplicate).toBe(true)
  const held = await twice(() => claim())
  await twice(() => workflow.present(held))
  expect(await twice(() => workflow.acknowledge(held))).toEqual({ isDuplicate: true })
  for (const step of ['SENT', 'CLAIMED', 'PRESENTED', 'ACKNOWLEDGED'])
    expect(await stored(`MESSAGE_${step}`)).toHaveLength(step === 'SENT' ? 2 : 1)
})

test.for([1, 2, 3])('over a faulty network each message is acknowledged once, in order (seed %i)', async (seed) => {
  const store = memoryStore()
  const journals = [0, 1, 2].map(
    (index) => new Journal(withFaults(store, { seed: seed * 3 + index, rate: 0.1, maxDelayMs: 3 })),
  )
  const { send, claim, open, stored } = await createWorld(journals)
  async function work(owner) {
    const process = open()
    for (const key of keys(8)) await send(key, { conversationId: 'c' }, process)
    for (let held; (held = await claim(owner, {}, process)); ) await finish(process, held)
  }
  await Promise.all(['x', 'y', 'z'].map(work))
  const sent = await stored('MESSAGE_SENT')
  expect(sent.map(({ payload }) => payload.key)).toEqual(keys(8))
  expect((await stored('MESSAGE_ACKNOWLEDGED')).map(({ messageId }) => messageId)).toEqual(
    sent.map((event) => event.threadSequenceNumber),
  )
})

test('material whose writer died just after the commit is readable, and is not swept as an orphan', async () => {
  const store = memoryStore()
  const { put, read, clock, workflow } = await createWorld([new Journal(store, { timeoutMs: 200 })])
  const append = store.append.bind(store)
  const dying = vi.spyOn(store, 'append').mockImplementation((request, ...rest) => {
    if (JSON.stringify(request.frames).includes('OBJECT_KEPT')) throw new Error('died')
    return append(request, ...rest)
  })
  const stored = await put('m')
  expect(dying.mock.results.at(-1).type).toBe('throw')
  dying.mockRestore()
  clock.now += 2 * DAY
  expect((await read(stored)).bytes).toEqual(bytesOf('m'))
  expect(await workflow.workflows.sweep()).toEqual({ examined: 1, removed: 0 })
  clock.now += 363 * DAY
  await refusal(read(stored), 'MATERIAL_EXPIRED')
  expect((await workflow.workflows.sweep()).removed).toBe(1)
})
