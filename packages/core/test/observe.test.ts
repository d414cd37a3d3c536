import { setTimeout as sleep } from 'node:timers/promises'
import { formatCursor, parseCursor, StoreUnavailableError } from '@journal/memory'
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { at, failureOf, KEY, never, note, setup, textsOf } from './setup.js'

async function waitingObservers(thread, count, options = {}) {
  let caughtUp = 0
  const observers = Array.from({ length: count }, () => thread.observe({ ...options, onCaughtUp: () => caughtUp++ }))
  const firsts = observers.map((observer) => observer.next())
  await vi.waitFor(() => expect(caughtUp).toBe(count))
  return { observers, firsts }
}

test('observers share one reread, and each gets a copy of its own', async () => {
  const { thread, rival, calls } = setup()
  const { firsts } = await waitingObservers(thread, 100)
  calls.length = 0
  const { events } = await rival.append([note({ deep: [1] })])
  const [first, ...others] = await Promise.all(firsts)
  first.value.events[0].text.deep.push(2)
  for (const { value } of others) expect(value).toEqual({ events, cursor: at(1, 1), delivery: 'live' })
  expect(calls).toEqual(['read'])
})

/** Each batch moves the clock on, as it would on a slow machine. Gives the sizes of the first observer's batches. */
async function slowCrowd(thread) {
  const now = performance.now.bind(performance)
  let spentMs = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + spentMs)
  onTestFinished(() => clock.mockRestore())
  const { observers, firsts } = await waitingObservers(thread, 1000)
  const sizes: number[] = []
  async function drain(observer, index) {
    for (let next = await firsts[index]; !next.done; next = await observer.next()) {
      spentMs += 0.02
      if (index === 0) sizes.push(next.value.events.length)
    }
  }
  for (const [index, observer] of observers.entries()) void drain(observer, index)
  return sizes
}

test('a slow crowd takes the commits of a busy writer in few batches', async () => {
  const { thread } = setup()
  const sizes = await slowCrowd(thread)
  for (let index = 0; index < 40; index++) await thread.append([note(index)])
  await vi.waitFor(() => expect(sizes.reduce((sum, size) => sum + size, 0)).toBe(40))
  expect(sizes.length).toBeLessThan(5)
})

test('a crowd does not wait for a writer that never pauses', async () => {
  const { thread, hooks } = setup()
  hooks.append = (proceed) => sleep(1).then(proceed)
  const sizes = await slowCrowd(thread)
  for (let index = 0; index < 1000 && sizes.length < 3; index++) await thread.append([note(index)])
  expect(sizes.length).toBeGreaterThanOrEqual(3)
})

test('an observer that falls far behind holds up no one and misses nothing', async () => {
  const { thread } = setup()
  const { observers, firsts } = await waitingObservers(thread, 2)
  const [fast, slow] = observers
  await thread.append([note('start')])
  await Promise.all(firsts)
  for (let sequence = 2; sequence <= 50; sequence++) {
    await thread.append([note('x'.repeat(100_000))])
    expect((await fast.next()).value.cursor).toEqual(at(1, sequence))
  }
  const seen = []
  for await (const { events, delivery } of slow) {
    expect(delivery).toBe('catch-up')
    if (seen.push(...events.map((event) => event.threadSequenceNumber)) === 49) break
  }
  expect(seen).toEqual(Array.from({ length: 49 }, (_, index) => index + 2))
})

test.each([
  ['never fires', () => () => {}],
  ['is impossible', () => undefined],
  ['fails', () => Promise.reject(new Error('no'))],
  ['hangs', never],
])('polling delivers when the watch %s', async (_, watch) => {
  const { thread, rival, hooks } = setup({ pollIntervalMs: 30 })
  hooks.watch = watch
  const { firsts } = await waitingObservers(thread, 1)
  await rival.append([note('a')])
  expect((await firsts[0]).value.cursor).toEqual(at(1, 1))
})

test('abort rejects with its reason, return ends a wait, and the last to leave stops the watch', async () => {
  const { thread, hooks } = setup()
  const unwatch = vi.fn()
  hooks.watch = () => unwatch
  const controller = new AbortController()
  const aborted = await waitingObservers(thread, 20, { signal: controller.signal })
  const returned = await waitingObservers(thread, 1)
  controller.abort('stop')
  expect(await Promise.all(aborted.firsts.map(failureOf))).toEqual(Array(20).fill('stop'))
  expect(unwatch).not.toHaveBeenCalled()
  await returned.observers[0].return()
  expect((await returned.firsts[0]).done).toBe(true)
  expect(unwatch).toHaveBeenCalledOnce()
})

test('an observer learns that the store went back in time', async () => {
  const { thread, store, hooks } = setup({ pollIntervalMs: 20 })
  await thread.append([note('a')])
  const backup = await store.head({ key: KEY, ids: [] })
  const { cursor } = await thread.append([note('b')])
  const { firsts } = await waitingObservers(thread, 1, { after: cursor })
  hooks.head = hooks.read = () => ({ ...backup, frames: [] })
  expect(await failureOf(firsts[0])).toMatchObject({ code: 'CURSOR_CONFLICT', head: at(1, 1) })
})

test('afterEventId reveals a cursor that now points at another event', async () => {
  const { thread } = setup()
  await thread.append([note('a', { eventId: 'a' }), note('b')])
  expect(await textsOf(thread, { after: at(1, 1), afterEventId: 'a' })).toEqual(['b'])
  const error = await failureOf(thread.observe({ after: at(1, 1), afterEventId: 'lost' }).next())
  expect(error.code).toBe('CURSOR_CONFLICT')
})

test('every range reads as the same slice of the events', async () => {
  const { thread } = setup()
  const all = Array.from({ length: 2600 }, (_, index) => index)
  for (const [from, to] of [
    [0, 1],
    [1, 700],
    [700, 703],
    [703, 2600],
  ])
    await thread.append(all.slice(from, to).map((text) => note(text)))
  const maybe = (max) => fc.option(fc.nat(max), { nil: undefined })
  const property = fc.asyncProperty(
    fc.nat(2600),
    maybe(2000),
    maybe(1500),
    maybe(2000),
    async (from, span, last, size) => {
      const through = span === undefined ? undefined : from + span
      const range = all.slice(from, through)
      const expected = range.slice(Math.max(0, range.length - (last ?? Infinity)))
      expect(await textsOf(thread, { after: at(1, from), through, last, batchSize: size || undefined })).toEqual(
        expected,
      )
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 150 })
})

test('a cursor parses only from the text that it formats to', () => {
  const nearCursors = fc.oneof(fc.string({ unit: fc.constantFrom(...'0129:-+. e\n'.split('')) }), fc.string())
  const property = fc.property(nearCursors, (text) => {
    const isCanonical = /^[1-9]\d*:(0|[1-9]\d*)$/.test(text)
    if (isCanonical) expect(formatCursor(parseCursor(text))).toBe(text)
    else expect(() => parseCursor(text)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }))
  })
  fc.assert(property, { seed: 1, numRuns: 3000, examples: [['3:43'], ['0:1'], ['1:01'], ['1:1\n']] })
  expect(() => parseCursor('1:9007199254740992')).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }))
})

test('withJson gives exactly the JSON of each event, however it was stored or delivered', async () => {
  const upcast = ({ text }) => ({ text: [text] })
  const { journal, other } = setup()
  const key = { sessionId: 's"\\', threadId: 'é' }
  const thread = journal.withEvents({ OLD: { schema: z.object({}), version: '2', upcast } }).thread(key)
  const odd = [
    note('\n}\ud800\u2028'),
    note('id', { eventId: 'own' }),
    note({ 1: [] }, { version: '7' }),
    { type: 'OLD', text: 1 },
  ]
  const write = () => other.thread(key).append([...odd, ...Array.from({ length: 600 }, (_, index) => note(index))])
  await write()
  odd.splice(1, 1)
  const deliveries = new Set()
  for await (const batch of thread.observe({
    after: at(1, 1),
    batchSize: 77,
    withJson: true,
    onCaughtUp: () => void write(),
  })) {
    expect(batch.json).toEqual(batch.events.map((event) => JSON.stringify(event)))
    deliveries.add(batch.delivery)
    if (batch.cursor.sequenceNumber === 1207) break
  }
  expect([...deliveries]).toEqual(['catch-up', 'live'])
})

test("a journal's own paced commits reach its observers with no read", async () => {
  const { thread, calls } = setup()
  await thread.append([note(0)])
  const observer = thread.observe()
  await observer.next()
  for (let index = 1; index < 10; index++) {
    const next = observer.next()
    await new Promise(setImmediate)
    if (index === 1) calls.length = 0
    const { events } = await thread.append([note(index)])
    expect((await next).value.events).toEqual(events)
  }
  expect(calls.filter((call) => call === 'read').length).toBeLessThan(3)
})

test("a journal's own commit needs no read when the next one is long in coming", async () => {
  const { thread, calls } = setup({ pollIntervalMs: 600_000 })
  await thread.append([note(0)])
  const observer = thread.observe()
  await observer.next()
  let next = observer.next()
  await new Promise(setImmediate)
  calls.length = 0
  for (const text of ['a', 'b']) {
    await thread.append([note(text)])
    expect((await next).value.events).toMatchObject([{ text }])
    next = observer.next()
    await new Promise((resolve) => setTimeout(resolve, 150))
  }
  expect(calls).toEqual(['append', 'append'])
})

test("a rival's commit just behind the journal's own is not taken for its echo", async () => {
  const { thread, rival, once } = setup({ pollIntervalMs: 600_000 })
  await thread.append([note('first')])
  const observer = thread.observe()
  await observer.next()
  const next = observer.next()
  await new Promise(setImmediate)
  once('append', async (proceed) => {
    const sequence = proceed()
    await rival.append([note('rival')])
    return sequence
  })
  await thread.append([note('own')])
  expect((await next).value.events).toMatchObject([{ text: 'own' }])
  expect((await observer.next()).value.events).toMatchObject([{ text: 'rival' }])
})

test('an observer that was busy while a shared read failed still gets what that read was for', async () => {
  const { thread, rival, hooks } = setup({ pollIntervalMs: 5 })
  await rival.append([note('first')])
  const [busy, waiting] = [thread.observe(), thread.observe()]
  await Promise.all([busy.next(), waiting.next()])
  const large = Array.from({ length: 30 }, () => note('x'.repeat(50_000)))
  const firsts = Promise.all([busy.next(), waiting.next()])
  await new Promise((resolve) => setTimeout(resolve, 20))
  await rival.append(large)
  const [{ value }] = await firsts
  hooks.read = () => Promise.reject(new StoreUnavailableError('It is down.'))
  await failureOf(waiting.next())
  delete hooks.read
  expect((await busy.next()).value.events).toHaveLength(30 - value.events.length)
})

test("a publisher's events reach its journal's observers unread, and just as a replay gives them", async () => {
  const { thread, count } = setup()
  const { observers, firsts } = await waitingObservers(thread, 1)
  const publisher = thread.publisher()
  publisher.subscribe((event) => (event.text = 'changed by a listener'))
  const values = fc.sample(fc.jsonValue(), { seed: 1, numRuns: 200 })
  const live = []
  const reads = count('read')
  for (const value of [{ zero: -0, gone: undefined }, ...values]) {
    const next = firsts.pop() ?? observers[0].next()
    await new Promise(setImmediate)
    await publisher.publish(note(value))
    live.push(...(await next).value.events)
  }
  expect(count('read')).toBe(reads)
  const { events } = await thread.read().toArray()
  expect(live).toStrictEqual(events)
  expect(JSON.stringify(live)).toBe(JSON.stringify(events))
})

test("a publisher's events are still upcast, and checked by an observer's own registry", async () => {
  const schema = z.object({ text: z.string() })
  const upcast = ({ text }) => ({ text: `${text} upcast` })
  const { thread } = setup({ events: { NOTE: { schema, version: '2.0', upcast } } })
  const strict = thread.withEvents({ NOTE: z.object({ text: z.number() }) })
  const [[same], [other]] = [(await waitingObservers(thread, 1)).firsts, (await waitingObservers(strict, 1)).firsts]
  const refusal = failureOf(other)
  await thread.publisher().publish(note('a', { version: '1.0' }))
  expect((await same).value.events).toMatchObject([{ text: 'a upcast', version: '2.0' }])
  expect((await refusal).code).toBe('CORRUPT_EVENT')
})
