import { grouped } from '@journal/core/store'
import { Journal, memoryStore, StoreUnavailableError } from '@journal/memory'
import { expect, onTestFinished, test, vi } from 'vitest'
import { at, failureOf, KEY, never, note, setup } from './setup.js'

const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)
const threadOf = (journal, index) => journal.thread({ sessionId: `s${index}`, threadId: 't' })

/** Answers `size` appends every `ms`, and refuses those whose time ran out in its queue. */
function slowStore(ms, size) {
  const store = memoryStore()
  const append = grouped(
    async (requests: any[]) => {
      await new Promise((resolve) => setTimeout(resolve, ms))
      return requests.map((request) => store.append(request, 0))
    },
    { weigh: () => 1 / size, schedule: setImmediate },
  )
  return { ...store, append }
}

test('a crowd of writes waits its turn for as long as the store makes progress', async () => {
  const journal = new Journal(slowStore(300, 512) as any, { timeoutMs: 3000 })
  const appends = Array.from({ length: 7000 }, (_, index) => threadOf(journal, index).append([note('a')]))
  expect((await Promise.allSettled(appends)).find(({ status }) => status === 'rejected')).toBeUndefined()
})

test('a crowd gets through a store that is too slow to answer a thousand calls in time', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'] })
  onTestFinished(() => void vi.useRealTimers())
  const store = memoryStore()
  // Forty calls of any kind a second, in one queue.
  const inTurn = grouped(
    async (calls: any[]) => {
      await new Promise((resolve) => setTimeout(resolve, 100))
      return calls.map((call) => call())
    },
    { weigh: () => 1 / 4 },
  )
  const queued = (name) => (request, timeoutMs) => inTurn(() => store[name](request), timeoutMs)
  const journal = new Journal({ ...store, head: queued('head'), append: queued('append') } as any)
  const appends = Array.from({ length: 3000 }, (_, index) => threadOf(journal, index).append([note('a')]))
  const settled = Promise.allSettled(appends)
  await vi.advanceTimersByTimeAsync(200_000)
  expect((await settled).filter(({ status }) => status === 'rejected')).toHaveLength(0)
})

test('a crowd before a dead store fails, and those that were never sent say so', async () => {
  const { journal, hooks } = setup({ timeoutMs: 200 })
  await journal.ready()
  hooks.head = never
  const appends = Array.from({ length: 5000 }, (_, index) => failureOf(threadOf(journal, index).append([note('a')])))
  expect(new Set((await Promise.all(appends)).map(({ code }) => code))).toEqual(new Set(['STORE_UNAVAILABLE']))
})

test.each(['before it is sent', 'in the queue of the store'])(
  'a process that stands still fails no write %s',
  async (when) => {
    const thread = new Journal(slowStore(30, 10) as any, { timeoutMs: 1000 }).thread(KEY)
    await thread.append([note('a')])
    const pending = thread.append([note('b')])
    if (when !== 'before it is sent') for (let turn = 0; turn < 20; turn++) await Promise.resolve()
    block(1500)
    expect((await pending).cursor).toEqual(at(1, 2))
  },
)

test('a store that blocks the process while it waits is still given up on', async () => {
  const { thread, hooks, count } = setup({ timeoutMs: 1000 })
  hooks.head = () => {
    block(600)
    throw new Error('locked')
  }
  expect((await failureOf(thread.head())).code).toBe('STORE_UNAVAILABLE')
  expect(count('head')).toBeLessThanOrEqual(2)
})

test('a last try that runs out of time does not hide why the others failed', async () => {
  const { thread, hooks } = setup({ timeoutMs: 1000 })
  hooks.head = () => {
    hooks.head = () => {
      block(1100)
      throw new Error('too late')
    }
    throw new Error('a standby')
  }
  expect((await failureOf(thread.head())).message).toContain('a standby')
})

test('a try that gives up just before the deadline does not hide why the others failed', async () => {
  const { thread, hooks } = setup({ timeoutMs: 1000 })
  hooks.head = (_, __, timeoutMs) => {
    if (timeoutMs === 500) throw new Error('a standby')
    block(timeoutMs * 0.9)
    throw new Error('too late')
  }
  expect((await failureOf(thread.head())).message).toContain('a standby')
})

test("reading the holder of an id stays within the write's own deadline", async () => {
  const store = memoryStore()
  const event = note('a', { eventId: 'own' })
  await new Journal(store).thread(KEY).append([event])
  const offered = []
  const start = performance.now()
  const head = (request) =>
    performance.now() - start < 700 ? Promise.reject(new Error('down')) : store.head(request, 0)
  const read = (_, timeoutMs) => (offered.push(timeoutMs), never())
  await failureOf(new Journal({ ...store, head, read } as any, { timeoutMs: 1000 }).thread(KEY).append([event]))
  expect(offered.length).toBeLessThanOrEqual(1)
})

async function inOutage() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'] })
  const made = setup()
  onTestFinished(() => void vi.useRealTimers())
  await made.thread.head()
  made.hooks.head = made.hooks.read = made.hooks.append = () => Promise.reject(new Error('connection refused'))
  return made
}

async function isDoneWithin(ms, work) {
  let isDone = false
  void work.then(() => (isDone = true))
  await vi.advanceTimersByTimeAsync(ms)
  return isDone
}

test('calls take turns to try a store that is down, and all go on once it answers', async () => {
  const { journal, hooks, calls } = await inOutage()
  const appends = Array.from({ length: 200 }, (_, index) => threadOf(journal, index).append([note('a')]))
  await vi.advanceTimersByTimeAsync(1000)
  calls.length = 0
  await vi.advanceTimersByTimeAsync(5000)
  expect(calls.length).toBeGreaterThan(50)
  expect(calls.length).toBeLessThan(110)
  hooks.head = hooks.append = undefined
  expect(await isDoneWithin(500, Promise.all(appends))).toBe(true)
})

test('writes take turns while a store serves only reads, and fail with its refusal', async () => {
  const { journal, hooks, count, calls } = await inOutage()
  hooks.head = hooks.read = undefined
  hooks.append = () => Promise.reject(new StoreUnavailableError('Read-only.', { temporary: true }))
  const failures = Array.from({ length: 200 }, (_, index) => failureOf(threadOf(journal, index).append([note('a')])))
  await vi.advanceTimersByTimeAsync(1000)
  calls.length = 0
  expect(await isDoneWithin(35_000, Promise.all(failures))).toBe(true)
  expect(count('append')).toBeLessThan(700)
  expect(new Set((await Promise.all(failures)).map(({ message }) => message))).toEqual(new Set(['Read-only.']))
})

test('calls that were aborted during an outage take no turn from one that waits', async () => {
  const { journal, thread, hooks } = await inOutage()
  const stop = new AbortController()
  const reads = Array.from({ length: 200 }, (_, index) =>
    threadOf(journal, index).read({ signal: stop.signal }).toArray(),
  )
  const ended = Promise.allSettled(reads)
  const head = thread.head()
  await vi.advanceTimersByTimeAsync(1000)
  stop.abort()
  hooks.head = undefined
  expect(await isDoneWithin(500, Promise.all([head, ended]))).toBe(true)
})

test('a call that fails once does not wait behind those that keep failing', async () => {
  const { journal, thread, once } = await inOutage()
  const reads = Array.from({ length: 200 }, (_, index) => threadOf(journal, index).read().toArray())
  const ended = Promise.allSettled(reads)
  await vi.advanceTimersByTimeAsync(1000)
  once('head', () => Promise.reject(new Error('connection reset')))
  expect(await isDoneWithin(10, thread.head())).toBe(true)
  expect(await isDoneWithin(31_000, ended)).toBe(true)
})

test('no timer gets a negative time when calls run out of theirs, since Node 24 warns of that', async () => {
  const { journal } = await inOutage()
  const timers = vi.spyOn(globalThis, 'setTimeout')
  onTestFinished(() => timers.mockRestore())
  const reads = Array.from({ length: 200 }, (_, index) => threadOf(journal, index).read().toArray())
  expect(await isDoneWithin(31_000, Promise.allSettled(reads))).toBe(true)
  expect(timers.mock.calls.filter(([, ms]) => ms < 0)).toEqual([])
})
