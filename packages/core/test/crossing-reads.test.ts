// On a distant store, an observer's read and the journal's own commit are under way at the same time.
import { setImmediate as nextTurn } from 'node:timers/promises'
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { failureOf, note, setup } from './setup.js'

/** A thread whose observer has caught up. Unless `watch` says otherwise, only `wake` notifies it. */
async function observed({ watch = () => () => {}, pollIntervalMs = 600_000 }: any = {}) {
  const made = setup({ pollIntervalMs, timeoutMs: 5000 })
  let wake = () => {}
  made.hooks.watch = (proceed, _, given) => {
    wake = given
    return watch(proceed)
  }
  await made.thread.append([note('first')])
  const texts: unknown[] = []
  async function observe() {
    for await (const { events } of made.thread.observe()) texts.push(...events.map(({ text }) => text))
  }
  const observing = observe()
  await nextTurn()
  expect(texts.splice(0)).toEqual(['first'])
  made.calls.length = 0
  return { ...made, texts, observing, wake: () => wake() }
}

/** The call takes so many turns of the event loop to reach the store, and its reply so many to come back. */
const taking = (there, back) => async (proceed) => {
  for (let turn = 0; turn < there; turn++) await nextTurn()
  const reply = await proceed()
  for (let turn = 0; turn < back; turn++) await nextTurn()
  return reply
}

/** Holds the next read until the function that it gives is called. */
function holdRead(once, what: 'request' | 'reply') {
  let go = () => {}
  const held = new Promise<void>((resolve) => (go = resolve))
  once('read', async (proceed) => {
    const reply = what === 'reply' && (await proceed())
    await held
    return reply || proceed()
  })
  return go
}

function useFakeTime() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance', 'Date'] })
  onTestFinished(() => void vi.useRealTimers())
}

test.each([
  ['after', taking(3, 4)],
  ['before', taking(3, 0)],
])(
  "one needless read does not bring one for every later commit, if it returns %s the commit's reply",
  async (_, read) => {
    const { thread, hooks, count, texts, wake } = await observed()
    Object.assign(hooks, { append: taking(1, 4), read })
    wake()
    for (let index = 0; index < 50; index++) await thread.append([note(index)])
    await vi.waitFor(() => expect(texts).toEqual([...Array(50).keys()]))
    expect(count('read')).toBe(1)
  },
)

test("the journal's own commit does not wait for a read that is under way", async () => {
  const { thread, once, texts, wake } = await observed()
  const go = holdRead(once, 'reply')
  wake()
  await thread.append([note('own')])
  await vi.waitFor(() => expect(texts).toEqual(['own']))
  go()
  await thread.append([note('next')])
  await vi.waitFor(() => expect(texts).toEqual(['own', 'next']))
})

/** A rival acts after the journal's commit, and before a read that was sent first reaches the store. */
async function overtaken(act) {
  const made = await observed()
  const go = holdRead(made.once, 'request')
  made.wake()
  await made.thread.append([note('own')])
  await act(made.rival)
  go()
  return made
}

test("a read that the journal's commit overtook still shows a rival's later one", async () => {
  const { texts } = await overtaken((rival) => rival.append([note('rival')]))
  await vi.waitFor(() => expect(texts).toEqual(['own', 'rival']))
})

test("a read that the journal's commit overtook still shows a delete", async () => {
  const { observing } = await overtaken((rival) => rival.delete())
  expect((await failureOf(observing)).code).toBe('THREAD_DELETED')
})

test('however reads and commits cross, notifications alone bring every event once, in order', async () => {
  const turns = fc.nat(4)
  const delays = fc.array(fc.tuple(turns, turns), { minLength: 1, maxLength: 5 })
  const pauses = fc.array(fc.nat(12), { maxLength: 8 })
  useFakeTime()
  const property = fc.asyncProperty(delays, delays, pauses, pauses, async (reads, appends, own, others) => {
    const { thread, rival, hooks, count, texts } = await observed({ watch: (proceed) => proceed() })
    hooks.read = (proceed) => taking(...reads[count('read') % reads.length])(proceed)
    hooks.append = (proceed) => taking(...appends[count('append') % appends.length])(proceed)
    async function write(writer, name, waits) {
      for (const [index, wait] of waits.entries()) await taking(wait, 0)(() => writer.append([note(name + index)]))
    }
    let isWriting = true
    const writing = Promise.all([write(thread, 'own', own), write(rival, 'rival', others)])
    void writing.finally(() => (isWriting = false))
    for (let left = 40; left > 0; left -= isWriting ? 0 : 1) await nextTurn().then(() => vi.advanceTimersByTime(5))
    const { events } = await rival.read().toArray()
    expect(['first', ...texts]).toEqual(events.map(({ text }) => text))
  })
  await fc.assert(property, { seed: 1, numRuns: 60 })
})

test.each([
  ['cannot notify', () => undefined],
  ['notifies', () => () => {}],
])("a store that %s is not polled while the journal's own commits show the thread", async (_, watch) => {
  useFakeTime()
  const { thread, hooks, calls, texts } = await observed({ watch, pollIntervalMs: 3000 })
  hooks.append = (proceed) => (vi.advanceTimersByTime(50), proceed())
  for (let index = 0; index < 200; index++) await thread.append([note(index)]).then(() => nextTurn())
  expect(texts).toHaveLength(200)
  expect(calls.filter((call) => call !== 'append')).toEqual([])
})

test('a store that notifies is polled once the thread is quiet, and not between two tokens', async () => {
  useFakeTime()
  const { thread, count } = await observed({ pollIntervalMs: 3000 })
  for (let index = 0; index < 200; index++) {
    await thread.append([note(index)]).then(() => nextTurn())
    vi.advanceTimersByTime(50)
  }
  expect(count('head') + count('read')).toBe(0)
  vi.advanceTimersByTime(3100)
  await nextTurn()
  expect(count('head')).toBe(1)
})

test("polls bring a rival's commit while the journal's own hangs", async () => {
  const { thread, rival, once, texts } = await observed({ watch: () => undefined })
  let go = () => {}
  once('append', (proceed) => new Promise<void>((resolve) => (go = resolve)).then(proceed))
  const appending = thread.append([note('own')])
  await rival.append([note('rival')])
  await vi.waitFor(() => expect(texts).toEqual(['rival']))
  go()
  await appending
})
