import { sweepStreams } from '@journal/durable-streams'
import { memoryStore, StoreUnavailableError } from '@journal/memory'
import { createStorage, openStore } from '@journal/stores'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { callerOf, newJournal, statusesOf } from './caller.js'

afterEach(() => void vi.useRealTimers())

const ttl = (seconds) => ({ 'stream-ttl': String(seconds) })
const passSeconds = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000)
const threadAt = (journal, path) => journal.namespace('journal.streams').thread({ sessionId: path, threadId: 'stream' })

test('a stream lasts its whole TTL after each read, though few reads write', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const journal = newJournal()
  const { put, get, head } = callerOf(journal)
  await put('/s', 'x', ttl(100))
  const touches = new Set()
  for (let second = 0; second < 30; second++) {
    passSeconds(1)
    await get('/s')
    touches.add((await threadAt(journal, '/s').marks()).marks.touchedAt)
  }
  expect(touches.size).toBe(3)
  passSeconds(100)
  expect((await head('/s')).status).toBe(200)
  passSeconds(10)
  expect((await head('/s')).status).toBe(404)
})

test('a server on a read-only store serves what is alive and nothing that has expired', async () => {
  const { location, dispose } = await createStorage('sqlite')
  onTestFinished(dispose)
  vi.useFakeTimers({ toFake: ['Date'] })
  const { put } = callerOf(newJournal(await openStore(location)))
  await Promise.all([put('/short', 'x', ttl(10)), put('/long', 'x', ttl(100))])
  passSeconds(50)
  const { get, post } = callerOf(newJournal(await openStore(location, { readOnly: true })))
  expect(await statusesOf(get('/short'), get('/long'), post('/long', 'x'))).toEqual([404, 200, 403])
})

test('a stream with a sliding time is read while the store refuses writes', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const store = memoryStore()
  const { put, text } = callerOf(newJournal(store), { onError() {} })
  await put('/kept', 'x', ttl(100))
  passSeconds(50)
  const full = vi.spyOn(store, 'append').mockRejectedValue(new StoreUnavailableError('Out of memory.'))
  expect([await text('/kept'), full.mock.calls.length > 0]).toEqual(['x', true])
})

test('a sweep removes the expired streams and no others', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const journal = newJournal()
  const { put, text } = callerOf(journal)
  await put('/young', 'kept', ttl(1000))
  await put('/lasting', 'kept')
  await put(`/${'long'.repeat(100)}`, 'secret', ttl(10))
  await put('/dated', 'secret', { 'stream-expires-at': new Date(Date.now() + 10_000).toISOString() })
  passSeconds(20)
  expect(await sweepStreams(journal)).toEqual({ removed: 2 })
  expect([await threadAt(journal, '/dated').describe(), await text('/young'), await text('/lasting')]).toEqual([
    undefined,
    'kept',
    'kept',
  ])
})

test('a sweep looks at several streams at once, and one that cannot be read does not spare the others', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const store = memoryStore()
  const writer = newJournal(store)
  for (let n = 0; n < 20; n++) await callerOf(writer).put(`/${n}`, 'x', ttl(10))
  passSeconds(20)
  let [open, most] = [0, 0]
  async function head(request) {
    if (request.key.sessionId === '/3') throw new StoreUnavailableError('Bad sector.', { temporary: false })
    most = Math.max(most, ++open)
    await new Promise(setImmediate)
    open--
    return store.head(request)
  }
  await expect(sweepStreams(newJournal({ ...store, head }))).rejects.toThrow('Bad sector.')
  expect(most).toBeGreaterThan(1)
  const left = await writer.namespace('journal.streams').threads().toArray()
  expect(left.filter(({ threadId }) => threadId === 'stream')).toMatchObject([{ sessionId: '/3' }])
})

test('a handler removes an expired stream that nobody asks for', async () => {
  const journal = newJournal()
  await callerOf(journal, { sweepIntervalMs: 100 }).put('/s', 'x', ttl(1))
  await vi.waitFor(async () => expect(await threadAt(journal, '/s').describe()).toBeUndefined(), 30_000)
})

test("making a stream that expires sweeps its tenant's namespace", async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const journal = newJournal()
  const { put } = callerOf(() => journal.namespace('ann'))
  await put('/old', 'x', ttl(10))
  await new Promise((resolve) => setTimeout(resolve))
  passSeconds(3601)
  await put('/new', 'x', ttl(1000))
  const old = threadAt(journal.namespace('ann'), '/old')
  await vi.waitFor(async () => expect(await old.describe()).toBeUndefined(), 30_000)
})

test('a reader that waits keeps a stream with a TTL alive', async () => {
  vi.useFakeTimers()
  const { put, get, post } = callerOf(newJournal(), { longPollMs: 60_000 })
  await put('/s', '', ttl(10))
  const waiting = get('/s?offset=now&live=long-poll')
  await vi.advanceTimersByTimeAsync(30_000)
  vi.useRealTimers()
  await post('/s', 'late')
  expect(await (await waiting).text()).toBe('late')
})

test('readers that wait are let go when their stream is deleted or reaches its date', async () => {
  const { put, get, remove } = callerOf(newJournal(), { longPollMs: 600_000 })
  await put('/deleted', '')
  await put('/dated', '', { 'stream-expires-at': new Date(Date.now() + 500).toISOString() })
  const polls = ['/deleted', '/dated'].map((path) => get(`${path}?offset=now&live=long-poll`))
  const events = (await get('/deleted?offset=now&live=sse')).text()
  await remove('/deleted')
  expect([await statusesOf(...polls), (await events).match(/^event: \w+/gm)]).toEqual([[404, 404], ['event: control']])
})

test('deleting a source erases its data at once, though a fork holds its path', async () => {
  const journal = newJournal()
  const { put, fork, post, remove, text } = callerOf(journal)
  await put('/s', 'shared')
  await fork('/f', '/s')
  await post('/s', 'private')
  await remove('/s')
  expect([(await threadAt(journal, '/s').read().toArray()).events, await text('/f')]).toEqual([[], 'shared'])
})

test('a fork that fails half way leaves no stream, and no hold on its source', async () => {
  const store = memoryStore()
  const onError = vi.fn()
  const { put, fork, get, remove } = callerOf(newJournal(store), { onError })
  await put('/s', 'x')
  vi.spyOn(store, 'swap').mockRejectedValueOnce(new StoreUnavailableError('The disk is full.', { temporary: false }))
  expect((await fork('/f', '/s')).status).toBe(503)
  await remove('/s')
  expect([await statusesOf(get('/f'), get('/s')), onError.mock.calls.length]).toEqual([[404, 404], 1])
})

test('a sweep walks a chain of deleted sources once', async () => {
  const store = memoryStore()
  const journal = newJournal(store)
  const { put, fork, remove } = callerOf(journal)
  await put('/0', 'a')
  for (let link = 0; link < 200; link++) await fork(`/${link + 1}`, `/${link}`).then(() => remove(`/${link}`))
  const head = vi.spyOn(store, 'head')
  expect(await sweepStreams(journal)).toEqual({ removed: 0 })
  await remove('/200')
  expect(await sweepStreams(journal)).toEqual({ removed: 200 })
  expect(head.mock.calls.length).toBeLessThan(200 * 50)
})

test('a sweep keeps the name of a source that is forked just as it expires', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const store = memoryStore()
  const journal = newJournal(store)
  // The handler's own sweep is then not due.
  const turns = journal.namespace('journal.streams').thread({ sessionId: 'sweep', threadId: 'turns' })
  await turns.append([], { setMarks: { sweptAt: Date.now() } })
  const forker = callerOf(journal)
  await forker.put('/s', 'a', ttl(10))
  const swap = async (...given) => {
    passSeconds(-20)
    await forker.fork('/fork', '/s', ttl(1000))
    passSeconds(20)
    return store.swap(...given)
  }
  passSeconds(20)
  expect(await sweepStreams(newJournal({ ...store, swap }))).toEqual({ removed: 0 })
  expect(await statusesOf(forker.get('/s'), forker.get('/fork'))).toEqual([410, 200])
})
