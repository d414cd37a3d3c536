import { Journal, ReadOnlyError, StoreUnavailableError } from '@journal/memory'
import { expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { restorable } from './restorable.js'
import { failureOf, KEY, note, setup, textsOf } from './setup.js'

const YEAR_MS = 365 * 86_400_000
const onLapse = { events: [note('lapsed')], timeField: 'at' }
const later = { clock: () => Date.now() + 60_000 }
const advance = (ms) => vi.advanceTimersByTimeAsync(ms)

function setUpWithFakeTime(options?) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'] })
  const made = setup(options)
  onTestFinished(() => void vi.useRealTimers())
  return made
}

/** Takes a lease through a journal that then closes, as if its process had died. */
async function takeAndDie(store, options = {}) {
  const journal = new Journal({ ...store })
  await journal.thread(KEY).lease('job', { onLapse, ...options })
  await journal.close()
}

function supervise(thread, options = {}) {
  const stop = new AbortController()
  onTestFinished(() => stop.abort())
  return thread.superviseLeases({ signal: stop.signal, ...options })
}

test('one of many takers holds a lease, and its events commit with the take and the release', async () => {
  const { thread, rival } = setup()
  const options = { events: [note('taken')], marks: { owner: 'me' }, onLapse }
  const taken = await Promise.all([thread, rival, thread, rival].map((on) => on.lease('job', options)))
  const [lease, ...others] = taken.filter(Boolean)
  expect([others, (await rival.leases()).leases]).toMatchObject([[], [{ name: 'job', marks: { owner: 'me' } }]])
  expect([await lease.release([note('released')]), await lease.release([note('again')])]).toEqual([true, false])
  expect([await textsOf(thread), (await thread.marks()).marks]).toEqual([['taken', 'released'], {}])
  expect(lease.lost.aborted).toBe(false)
})

test('a lease is taken and released even if its events were there already', async () => {
  const { thread, rival } = setup()
  const events = [note('once', { eventId: 'e' })]
  await thread.append(events)
  const lease = await thread.lease('job', { events })
  expect(await rival.lease('job')).toBeUndefined()
  await lease.release(events)
  expect((await rival.leases()).leases).toEqual([])
})

test.each([later, { takeOver: true }])('a holder that was superseded commits nothing more (%j)', async (options) => {
  const { thread, rival } = setup()
  const lease = await thread.lease('job', { onLapse, checkIntervalMs: 5 })
  await rival.lease('job', { ...options, events: [note('second')] })
  await vi.waitFor(() => expect(lease.lost.reason?.code).toBe('MARK_CONFLICT'), { timeout: 20_000 })
  expect((await failureOf(thread.append([note('stale')], lease.conditions))).code).toBe('MARK_CONFLICT')
  expect(await textsOf(thread)).toEqual(['lapsed', 'second'])
})

test('a journal that does not know its events ends a lapsed lease once', async () => {
  const { store, thread } = setup({ events: { OTHER: z.object({}) } })
  await takeAndDie(store)
  expect((await thread.endLapsedLeases()).leases).toHaveLength(1)
  await Promise.all([thread.endLapsedLeases(later), thread.endLapsedLeases(later)])
  const { events } = await new Journal(store).thread(KEY).read().toArray()
  expect(events).toMatchObject([{ text: 'lapsed', at: expect.any(Number) }])
})

test('a reader of a read-only store can tell that a lease has lapsed', async () => {
  const { store, thread, hooks } = setup()
  await takeAndDie(store)
  hooks.append = () => Promise.reject(new ReadOnlyError('The store is read-only.'))
  expect((await thread.leases(later)).leases).toMatchObject([{ lapsed: true }])
  expect((await thread.endLapsedLeases(later)).leases).toEqual([])
})

test.each(['the system clock', 'its own clock'])('a lease lapses in time though %s was a year ahead', async (which) => {
  const { store, thread } = setUpWithFakeTime()
  const now = Date.now()
  if (which === 'the system clock') vi.setSystemTime(now + YEAR_MS)
  await takeAndDie(store, { clock: () => now + YEAR_MS })
  vi.setSystemTime(now)
  expect(await thread.lease('job')).toBeUndefined()
  expect((await thread.marks()).marks['job.expiry']).toBe(now + 30_000)
  await advance(30_000)
  expect(await thread.lease('job')).toBeDefined()
})

test('a living holder whose clock is far ahead keeps its lease', async () => {
  const { thread, rival } = setUpWithFakeTime()
  const lease = await thread.lease('job', { clock: () => Date.now() + YEAR_MS, onLapse })
  void supervise(rival)
  await advance(120_000)
  expect([lease.lost.aborted, await textsOf(thread)]).toEqual([false, []])
})

test('a paused process keeps its lease, also from its own supervisor and after a failed renewal', async () => {
  const { thread, rival, hooks } = setUpWithFakeTime({ timeoutMs: 100 })
  const lease = await thread.lease('job', { onLapse, checkIntervalMs: 500 })
  vi.setSystemTime(Date.now() + 35_000)
  expect((await thread.endLapsedLeases()).leases).toHaveLength(1)
  hooks.append = () => Promise.reject(new StoreUnavailableError('Busy.', { temporary: true }))
  await advance(1000)
  delete hooks.append
  await advance(1000)
  expect([lease.lost.aborted, await rival.lease('job')]).toEqual([false, undefined])
})

test('a holder that cannot reach the store for longer than its lease is told', async () => {
  const { thread, hooks } = setUpWithFakeTime({ timeoutMs: 100 })
  const lease = await thread.lease('job')
  hooks.head = hooks.append = () => Promise.reject(new StoreUnavailableError('Down.', { temporary: true }))
  await advance(25_000)
  expect(lease.lost.aborted).toBe(false)
  await advance(20_000)
  expect(lease.lost.reason.code).toBe('STORE_UNAVAILABLE')
})

test.each([0, 1, 2])('an idle holder notices a history that went back and grew by %i', async (count) => {
  const { journal, open, backUp } = restorable()
  const lease = await journal.thread(KEY).lease('job', { checkIntervalMs: 5 })
  const restore = backUp()
  await journal.thread(KEY).append([note('lost')], lease.conditions)
  restore()
  await open()
    .thread(KEY)
    .append(Array.from({ length: count }, () => note('new')))
  await vi.waitFor(() => expect(lease.lost.reason?.code).toBe('CURSOR_CONFLICT'), { timeout: 20_000 })
})

test('a holder that is committing asks nothing else of the store', async () => {
  const { thread, calls } = setUpWithFakeTime()
  const lease = await thread.lease('job', { checkIntervalMs: 500, events: [note('start')] })
  calls.length = 0
  for (let token = 0; token < 50; token++) {
    await thread.append([note('token')], lease.conditions)
    await advance(100)
  }
  expect(calls.filter((call) => call !== 'append')).toEqual([])
})

test('supervisors share one loop, add no request to an idle observer, and end a lease taken later', async () => {
  const { store, thread, count, hooks } = setUpWithFakeTime()
  hooks.head = async (proceed) => structuredClone(await proceed())
  const observing = thread.observe().next()
  await advance(30_000)
  const alone = count('head')
  for (let stream = 0; stream < 100; stream++) void supervise(thread)
  await advance(30_000)
  expect(count('head') - alone).toBeLessThanOrEqual(alone + 2)
  await takeAndDie(store)
  await advance(30_010)
  expect((await observing).value.events).toMatchObject([{ text: 'lapsed' }])
})

test('a supervisor rejects with an error that will not pass', async () => {
  const { thread, hooks } = setup()
  hooks.head = () => Promise.reject(new StoreUnavailableError('Wrong password.'))
  expect((await failureOf(supervise(thread))).message).toBe('Wrong password.')
})

test('a supervisor outlasts a store that is full', async () => {
  const onWarning = vi.fn()
  const { store, thread, hooks } = setUpWithFakeTime({ onWarning })
  await takeAndDie(store)
  hooks.append = () => Promise.reject(new StoreUnavailableError('Out of memory.'))
  void supervise(thread)
  await advance(60_000)
  delete hooks.append
  await advance(6000)
  expect([onWarning.mock.calls.length, await textsOf(thread)]).toEqual([1, ['lapsed']])
})

test('supervisors wait out an outage, and report it once', async () => {
  const onWarning = vi.fn()
  const { store, journal, thread, hooks } = setUpWithFakeTime({ timeoutMs: 100, onWarning })
  await takeAndDie(store)
  hooks.head = () => Promise.reject(new StoreUnavailableError('Down.', { temporary: true }))
  for (const on of [thread, journal.thread({ sessionId: 'other', threadId: 't' })]) void supervise(on)
  await advance(40_000)
  delete hooks.head
  await advance(6000)
  expect([onWarning.mock.calls, await textsOf(thread)]).toMatchObject([
    [[{ code: 'JOURNAL_SUPERVISOR_WAITING' }]],
    ['lapsed'],
  ])
})

test('a dead run in the first format of its marks is ended like any other lease', async () => {
  const { thread } = setup()
  const run = { id: 'A', after: { generation: 1, sequenceNumber: 0 } }
  await thread.append([], { setMarks: { 'agent.run': run, 'agent.fence': 'f', 'agent.expiry': Date.now() + 30_000 } })
  expect((await thread.endLapsedLeases()).leases).toMatchObject([{ name: 'agent', after: run.after }])
  await thread.endLapsedLeases(later)
  expect((await thread.read().toArray()).events).toMatchObject([{ runId: 'A', outcome: 'interrupted' }])
  expect((await thread.marks()).marks).toEqual({})
})

test.each([{ ttl: 5 }, { ttlMs: 0 }, { events: note('a') }, { onLapse: { events: [note('a', { eventId: 'e' })] } }])(
  'bad options take no lease (%j)',
  async (options) => {
    const { thread } = setup()
    expect((await failureOf(thread.lease('job', options))).code).toBe('INVALID_ARGUMENT')
    expect(await thread.describe()).toBeUndefined()
  },
)

test('a take on the head that the journal knows is one call, and its cursor stands after its events', async () => {
  const { thread, calls } = setup()
  const { cursor: expected } = await thread.append([note('a')])
  calls.length = 0
  const lease = await thread.lease('job', { expected, events: [note('taken')] })
  expect(calls).toEqual(['append'])
  await thread.append([note('b')])
  expect(await textsOf(thread, { after: lease.cursor })).toEqual(['b'])
})

test('a take on the head that the journal knows still meets what happened since', async () => {
  const { thread, rival } = setup()
  const { cursor: expected } = await thread.append([note('a')])
  const held = await rival.lease('job')
  expect(await thread.lease('job', { expected })).toBeUndefined()
  await held.release()
  await thread.head()
  await rival.delete()
  expect((await failureOf(thread.lease('job', { expected }))).code).toBe('APPEND_CONFLICT')
})

test('a take at a bare position records the head that is there, not one that the store has lost', async () => {
  const { journal, open, backUp } = restorable()
  const thread = journal.thread(KEY)
  await thread.append([note('a')])
  const restore = backUp()
  await thread.append([note('lost')])
  restore()
  const { cursor } = await open()
    .thread(KEY)
    .append([note('b')])
  await thread.lease('job', { expected: { ...cursor }, events: [note('taken')] })
  const { leases } = await thread.leases()
  expect(await textsOf(thread, { after: leases[0].after })).toEqual(['taken'])
})

test('a lease whose release is refused lapses as soon as the store takes a write', async () => {
  const { thread, hooks } = setUpWithFakeTime()
  const lease = await thread.lease('job', { onLapse, ...later })
  await thread.lease('other')
  hooks.append = () => Promise.reject(new StoreUnavailableError('The disk is full.'))
  await expect(lease.release([note('released')])).rejects.toThrow('The disk is full.')
  await advance(3000)
  expect((await thread.leases()).leases).toHaveLength(2)
  hooks.append = undefined
  await advance(600)
  expect([await textsOf(thread), (await thread.leases()).leases]).toMatchObject([['lapsed'], [{ name: 'other' }]])
})
