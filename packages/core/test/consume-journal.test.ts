import { setImmediate as nextTurn } from 'node:timers/promises'
import { consume, Journal } from '@journal/memory'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { restorable } from './restorable.js'
import { failureOf, note } from './setup.js'

const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 })
const threadOf = (journal, sessionId) => journal.thread({ sessionId, threadId: 't' })
const write = (journal, sessionId, ...texts) => threadOf(journal, sessionId).append(texts.map((text) => note(text)))
const pathOf = ({ namespaces, sessionId }) => [...namespaces, sessionId].join('/')

/** Keeps an index of texts by thread, as a search service would. */
function indexer(journal) {
  const index = {}
  const heard = []
  const options = {
    name: 'search',
    handle(events, origin) {
      const texts = events.map(({ text }) => text)
      heard.push(...texts)
      index[pathOf(origin)] = [...(index[pathOf(origin)] ?? []), ...texts]
    },
    onReset(reason, origin) {
      heard.push(origin ? `${reason} ${pathOf(origin)}` : reason)
      for (const path of origin ? [pathOf(origin)] : Object.keys(index)) delete index[path]
    },
  }
  const drain = (more = {}, on = journal) => consume(on, { ...options, until: 'caught-up', ...more })
  const start = (more = {}, on = journal) => {
    const stop = new AbortController()
    const done = consume(on, { ...options, signal: stop.signal, ...more })
    const end = () => (stop.abort(), done)
    onTestFinished(end)
    return end
  }
  return { index, heard, drain, start }
}

describe.each([
  ['with a feed', []],
  ['by listing', ['listChanges']],
])('%s', (_way, without) => {
  function setUp(options = {}) {
    const made = restorable({ without, ...options })
    return { ...made, ...indexer(made.journal) }
  }

  test('it gives each thread from its own cursor, with where it is, and nothing hidden', async () => {
    const { journal, index, heard, drain } = setUp()
    await write(journal, 'a', 'a1', 'a2')
    await write(journal.namespace('x').namespace('y'), 'b', 'b1')
    await (await threadOf(journal, 'a').derived('cache')).append([note('hidden')])
    await journal.session('c').update({ title: 'c' })
    await drain()
    await drain({ name: 'other', handle() {} })
    await write(journal, 'a', 'a3')
    await drain()
    expect([index, heard.length]).toEqual([{ a: ['a1', 'a2', 'a3'], 'x/y/b': ['b1'] }, 4])
    expect((await journal.sessions().toArray()).map(({ sessionId }) => sessionId)).toEqual(['a', 'c'])
  })

  test('a namespace gives its inner ones and no neighbour', async () => {
    const { journal, index, drain } = setUp()
    const acme = journal.namespace('acme')
    for (const on of [journal, journal.namespace('acme2'), acme, acme.namespace('ann')]) await write(on, 's', 'hi')
    await drain({}, acme)
    expect(index).toEqual({ s: ['hi'], 'ann/s': ['hi'] })
  })

  test('it reports replaces and deletes that happened while it was stopped', async () => {
    const { journal, index, heard, drain } = setUp()
    for (const sessionId of ['a', 'b', 'c']) await write(journal, sessionId, 'old')
    await drain()
    await threadOf(journal, 'a').replace([note('short')], { expected: await threadOf(journal, 'a').head() })
    for (const sessionId of ['b', 'c']) await journal.session(sessionId).delete()
    await write(journal, 'c', 'again')
    await drain()
    await drain()
    expect(index).toEqual({ a: ['short'], c: ['again'] })
    expect(heard.slice(3).sort((a, b) => a.localeCompare(b))).toEqual([
      'again',
      'deleted b',
      'deleted c',
      'replaced a',
      'short',
    ])
  })

  test('it reads the next few threads while it handles one, and handles one at a time', async () => {
    const { journal, store, open, drain } = setUp()
    const names = Array.from({ length: 30 }, (_, n) => `s${n}`)
    for (const sessionId of names) await write(journal, sessionId, sessionId)
    const reads = vi.spyOn(store, 'read')
    const asked = () => reads.mock.calls.filter(([{ key }]) => key.threadId === 't').length
    const steps = []
    async function handle([{ text }]) {
      steps.push({ text, asked: asked() })
      await nextTurn()
      expect(steps.at(-1).text).toBe(text)
    }
    await drain({ handle }, open())
    expect(new Set(steps.map(({ text }) => text))).toEqual(new Set(names))
    expect([steps.length, steps[0].asked, asked()]).toEqual([30, 8, 30])
  })

  test('a thread that was read over a second ago is read again, and is not handed over if it is gone', async () => {
    vi.useFakeTimers({ toFake: ['performance'] })
    onTestFinished(() => void vi.useRealTimers())
    const { journal, heard, drain } = setUp()
    for (const sessionId of ['a', 'b']) await write(journal, sessionId, sessionId)
    async function handle([{ text }]) {
      heard.push(text)
      await nextTurn()
      await threadOf(journal, 'b').delete()
      vi.advanceTimersByTime(1001)
    }
    await drain({ handle })
    expect(heard).toEqual(['a', 'deleted b'])
  })

  test('for a slow handler it reads less far ahead, and so reads few threads twice', async () => {
    vi.useFakeTimers({ toFake: ['performance'] })
    onTestFinished(() => void vi.useRealTimers())
    const { journal, store, open, drain } = setUp()
    for (let n = 0; n < 50; n++) await write(journal, `s${n}`, 'text')
    const reads = vi.spyOn(store, 'read')
    await drain({ handle: () => nextTurn().then(() => vi.advanceTimersByTime(200)) }, open())
    expect(reads.mock.calls.filter(([{ key }]) => key.threadId === 't').length).toBeLessThanOrEqual(53)
  })

  test.each(['an abort', 'a close'])('after %s it hands over nothing that it has read ahead', async (ending) => {
    const { journal, open, drain } = setUp()
    for (const sessionId of ['a', 'b', 'c']) await write(journal, sessionId, sessionId)
    const [consuming, stop] = [open(), new AbortController()]
    const handle = vi.fn(() => nextTurn().then(() => (ending === 'a close' ? consuming.close() : stop.abort())))
    await drain({ handle, signal: stop.signal, until: undefined }, consuming)
    expect(handle).toHaveBeenCalledOnce()
  })

  test('a batch whose handler fails comes again, and the delete of a half-handled thread is reported', async () => {
    const { journal, heard, drain } = setUp()
    await write(journal, 'a', '1', '2')
    const handle = ([{ text }]) => (text === '1' ? undefined : Promise.reject(new Error('down')))
    expect((await failureOf(drain({ batchSize: 1, handle }))).message).toBe('down')
    await drain()
    await write(journal, 'b', '3')
    await failureOf(drain({ handle }))
    await threadOf(journal, 'b').delete()
    await drain()
    expect(heard).toEqual(['2', 'deleted b'])
  })

  test('it rebuilds after a purged delete that it missed, and not after one that it heard of', async () => {
    const { journal, index, heard, drain } = setUp()
    for (const sessionId of ['a', 'b', 'c']) await write(journal, sessionId, sessionId)
    await drain()
    await drain({ name: 'hooks', handle() {} })
    for (const sessionId of ['a', 'b']) {
      await threadOf(journal, sessionId).delete()
      if (sessionId === 'a') await drain()
      await journal.maintenance().purge({ olderThanMs: 0 })
      await drain()
    }
    await drain({ name: 'hooks', onReset: undefined })
    expect([index, heard.slice(3)]).toEqual([{ c: ['c'] }, ['deleted a', 'rebuild', 'c']])
  })

  test('erasing a namespace is reported, and leaves its name in no record, not even of its own consumer', async () => {
    const { journal, index, drain } = setUp()
    const ann = journal.namespace('ann-the-user')
    await write(ann, 's', 'hi')
    await drain()
    await drain({ handle() {} }, ann)
    await ann.erase()
    await drain()
    await journal.maintenance().purge({ olderThanMs: 0 })
    expect(index).toEqual({})
    expect(JSON.stringify(await journal.maintenance().list().toArray())).not.toContain('ann-the-user')
    await write(ann, 's', 'back')
    await drain({}, ann)
    expect(index).toEqual({ s: ['back'] })
  })

  test('a running consumer whose own namespace is erased forgets it, and goes on', async () => {
    const { journal, index, start } = setUp()
    const ann = journal.namespace('ann')
    await write(ann, 'a', 'hi')
    start({ leaseMs: 300 }, ann)
    await eventually(() => expect(index).toEqual({ a: ['hi'] }))
    await ann.erase()
    await write(ann, 'b', 'back')
    await eventually(() => expect(index).toEqual({ b: ['back'] }))
  })

  test('it keeps thousands of cursors in a bounded record that holds no name', async () => {
    const { journal, heard, drain } = setUp()
    const users = Array.from({ length: 1200 }, (_, index) => journal.namespace(`user-${index}`))
    for (let round = 0; round < 4; round++) {
      await Promise.all(users.map((user) => write(user, 'chat-of-user', 'hi')))
      await drain()
    }
    const maintenance = journal.maintenance()
    const record = (await maintenance.list().toArray()).find(({ sessionId }) => sessionId === 'search')
    const { events } = await maintenance.thread(record).read().toArray()
    expect(heard).toHaveLength(4800)
    expect(events.flatMap(({ rows }) => rows).length).toBeLessThanOrEqual(3400)
    expect(JSON.stringify([record, events])).not.toMatch(/user-|-user/)
  })

  test('one worker misses nothing under racing writers, and a standby takes over', async () => {
    const { journal, open, index, start, drain } = setUp()
    const stopFirst = start()
    await write(journal, 'ready', 'go')
    await eventually(() => expect(index.ready).toBeDefined())
    start({ leaseMs: 3000 }, open())
    const texts = Array.from({ length: 30 }, (_, at) => String(at))
    const race = (sessionIds) =>
      Promise.all(
        sessionIds.map(async (sessionId) => {
          const writer = open()
          for (const text of texts) await write(writer, sessionId, text).then(() => new Promise(setImmediate))
        }),
      )
    await race(['a', 'b'])
    await drain({ handle: () => expect.unreachable(), leaseMs: 30 }, open())
    expect(index).toEqual({ ready: ['go'], a: texts, b: texts })
    await Promise.all([race(['c']), stopFirst()])
    await eventually(() => expect(index).toEqual({ ready: ['go'], a: texts, b: texts, c: texts }))
  })

  test('a running consumer notices a store that went back', async () => {
    const { journal, open, backUp, index, start, drain } = setUp()
    await write(journal, 'a', 'kept')
    start({ leaseMs: 300 })
    await eventually(() => expect(index.a).toEqual(['kept']))
    const restore = backUp()
    await write(journal, 'a', 'lost')
    await write(journal, 'b', 'lost')
    await drain({ leaseMs: 30 })
    restore()
    await write(open(), 'a', 'new 2', 'new 3')
    await eventually(() => expect(index).toEqual({ a: ['kept', 'new 2', 'new 3'] }))
  })

  test('a thread that cannot be read holds up no other, is reported, and is tried again', async () => {
    const onWarning = vi.fn()
    const { journal, open, index, drain, start } = setUp({ onWarning })
    await threadOf(journal, 'a').append([note('from the future', { version: '2.0' })])
    await threadOf(journal, 'b').append([{ type: 'UNREGISTERED', text: 'b' }])
    const old = open({ events: { NOTE: z.object({ text: z.string() }) } })
    expect((await failureOf(drain({}, old))).code).toBe('UNKNOWN_EVENT')
    expect(onWarning.mock.calls).toMatchObject([[{ message: expect.stringContaining('"sessionId":"a"') }]])
    const stop = start({}, old)
    await eventually(() => expect(onWarning).toHaveBeenCalledTimes(2))
    expect((await failureOf(drain({}, old))).code).toBe('UNKNOWN_EVENT')
    await stop()
    expect(index).toEqual({ b: ['b'] })
    await drain()
    expect(index).toEqual({ a: ['from the future'], b: ['b'] })
  })
})

test('with a feed, an idle consumer neither lists, reads nor writes', async () => {
  const { store, journal, calls } = restorable()
  const { drain, start } = indexer(journal)
  await write(journal, 'a', 'hi')
  await drain()
  calls.length = 0
  const other = new Journal(store, { pollIntervalMs: 1 })
  start({}, other)
  await eventually(() => expect(calls.filter((call) => call === 'listChanges').length).toBeGreaterThan(5))
  expect(calls.filter((call) => call !== 'listChanges')).toEqual(['head', 'append', 'head'])
})

test("a thread that a store's feed names twice in a page is handed over once", async () => {
  const { journal, store, open } = restorable()
  const { heard, drain } = indexer(journal)
  await drain()
  await write(journal, 'a', 'once')
  const { listChanges } = store
  vi.spyOn(store, 'listChanges').mockImplementation(async (...args) => {
    const page = await listChanges(...args)
    return { ...page, entries: [...page.entries, ...page.entries] }
  })
  await drain({}, open())
  expect(heard).toEqual(['once'])
})
