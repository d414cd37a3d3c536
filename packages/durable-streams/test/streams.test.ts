import { readFileSync } from 'node:fs'
import { memoryStore } from '@journal/memory'
import { createStorage, KINDS, openJournal } from '@journal/stores'
import { restorable } from '@journal/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'
import { callerOf, JSON_TYPE, newJournal, offsetOf, producer, statusesOf } from './caller.js'

test.for(KINDS)('two servers share a stream, its producer, its fork and its end on %s', async (kind) => {
  const { location, dispose } = await createStorage(kind)
  const journal = await openJournal(location)
  onTestFinished(() => journal.close().then(dispose))
  const [one, two] = [callerOf(journal), callerOf(journal)]
  const start = offsetOf(await one.put('/a/b', 'A'))
  const waiting = two.get(`/a/b?offset=${start}&live=long-poll`)
  expect((await one.post('/a/b', 'B', producer('p', 0, 0))).status).toBe(200)
  expect(await (await waiting).text()).toBe('B')
  expect((await two.post('/a/b', 'B', producer('p', 0, 0))).status).toBe(204)
  await two.fork('/fork', '/a/b')
  await one.remove('/a/b')
  await one.post('/fork', 'C', { 'stream-closed': 'true' })
  const rest = await two.get(`/fork?offset=${start}`)
  expect([await rest.text(), rest.headers.get('stream-closed')]).toEqual(['BC', 'true'])
  expect((await two.get('/a/b')).status).toBe(410)
  await two.remove('/fork')
  expect((await two.get('/a/b')).status).toBe(404)
})

test('an offset of an earlier stream at the same path is gone, in every kind of read', async () => {
  const { put, post, get, remove } = callerOf()
  await put('/s', 'old')
  const old = offsetOf(await post('/s', 'old'))
  await remove('/s')
  await put('/s', 'new')
  for (let length = 1; length <= 3; length++) {
    const reads = ['', '&live=long-poll', '&live=sse'].map((live) => get(`/s?offset=${old}${live}`))
    expect(await statusesOf(...reads)).toEqual([410, 410, 410])
    await post('/s', 'new')
  }
})

test('after the store goes back in time, a reader and a producer are both told what is missing', async () => {
  const { store, backUp } = restorable(memoryStore, [])
  const { put, post, get, text } = callerOf(newJournal(store))
  await put('/s', '')
  await post('/s', 'a', producer('p', 0, 0))
  const restore = backUp()
  const lost = offsetOf(await post('/s', 'b', producer('p', 0, 1)))
  restore()
  await post('/s', 'x')
  const gap = await post('/s', 'c', producer('p', 0, 2))
  expect([gap.status, gap.headers.get('producer-expected-seq')]).toEqual([409, '1'])
  expect([(await get(`/s?offset=${lost}`)).status, await text('/s')]).toEqual([410, 'ax'])
})

test('long polls get a long stream in bounded pieces, of which only the last is up to date and closed', async () => {
  const { put, post, get } = callerOf()
  const appends = Array.from({ length: 60 }, (_, index) => `${index}`.padEnd(100_000, '.'))
  await put('/s', '')
  for (const text of appends) await post('/s', text)
  await post('/s', undefined, { 'stream-closed': 'true' })
  const pieces = []
  for (let offset = '-1'; !pieces.at(-1)?.flags[0]; ) {
    const response = await get(`/s?offset=${offset}&live=long-poll`)
    const flags = ['stream-up-to-date', 'stream-closed'].map((name) => response.headers.has(name))
    pieces.push({ text: await response.text(), flags })
    offset = offsetOf(response)
  }
  expect(pieces.map(({ text }) => text).join('') === appends.join('')).toBe(true)
  expect(Math.max(...pieces.map(({ text }) => text.length))).toBeLessThan(2.5e6)
  expect(pieces.map(({ flags }) => flags[1])).toEqual(pieces.map((piece) => piece === pieces.at(-1)))
})

test('a catch-up read takes from the store only a little more than its client has taken', async () => {
  const store = memoryStore()
  const { put, post, get } = callerOf(newJournal(store))
  await put('/s', '')
  for (let index = 0; index < 40; index++) await post('/s', 'x'.repeat(500_000))
  const read = vi.spyOn(store, 'read')
  const body = (await get('/s')).body.getReader()
  const sizes = [(await body.read()).value.length, (await body.read()).value.length]
  await new Promise((resolve) => setTimeout(resolve, 20))
  expect(Math.max(...sizes)).toBeLessThan(2.5e6)
  expect(read.mock.calls.length).toBeLessThan(8)
})

test('a server that is new to a stream knows each of its many producers', async () => {
  const journal = newJournal()
  const [one, two] = [callerOf(journal), callerOf(journal)]
  const ids = Array.from({ length: 500 }, () => crypto.randomUUID())
  await one.put('/s', '')
  const sendAll = ({ post }) => statusesOf(...ids.map((id) => post('/s', 'x', producer(id, 0, 0))))
  expect([new Set(await sendAll(one)), new Set(await sendAll(two))]).toEqual([new Set([200]), new Set([204])])
  expect(await two.text('/s')).toHaveLength(500)
})

test('a server judges a producer by the store, however stale its own memory of it is', async () => {
  const journal = newJournal()
  const [one, two] = [callerOf(journal), callerOf(journal)]
  await one.put('/s', '')
  await one.post('/s', 'a', producer('p', 0, 0))
  for (let seq = 1; seq <= 37; seq++) await two.post('/s', '.', producer('p', 0, seq))
  const repeat = await one.post('/s', '.', producer('p', 0, 1))
  expect([repeat.status, repeat.headers.get('producer-seq')]).toEqual([204, '37'])
  await two.post('/s', 'b', producer('p', 5, 0))
  const fenced = await one.post('/s', 'zombie', producer('p', 0, 38))
  expect([fenced.status, fenced.headers.get('producer-epoch')]).toEqual([403, '5'])
  expect(await one.text('/s')).toBe(`a${'.'.repeat(37)}b`)
})

test('appends that a producer sends at once are taken in their order', async () => {
  const { put, post, text } = callerOf()
  await put('/s', '')
  await Promise.all('abcde'.split('').map((letter, seq) => post('/s', letter, producer('p', 0, seq))))
  expect(await text('/s')).toBe('abcde')
})

test('JSON comes back as it was written, also in a fork that takes part of a batch', async () => {
  const { put, post, text, fork } = callerOf()
  const start = offsetOf(await put('/s', '\ufeff 12345678901234567890\r\n', JSON_TYPE))
  await post('/s', '[{"a":[1,2],"é":"\\",]"}, "\\\\", 1.10]', JSON_TYPE)
  expect(await text('/s')).toBe('[12345678901234567890,{"a":[1,2],"é":"\\",]"}, "\\\\", 1.10]')
  await fork('/f', '/s', { 'stream-fork-offset': start, 'stream-fork-sub-offset': '2' })
  expect(await text('/f')).toBe('[12345678901234567890,{"a":[1,2],"é":"\\",]"}, "\\\\"]')
})

test('a text stream keeps every byte, up to the largest body, and refuses a larger one', async () => {
  const { put, post, get } = callerOf()
  const type = { 'content-type': 'text/plain' }
  for (const bytes of [Buffer.from('\ufeffa\r\n\0'), Buffer.from([0xff, 0xc3]), Buffer.alloc(10 * 1024 * 1024, 1)]) {
    await put(`/${bytes.length}`, bytes, type)
    expect(bytes.equals(Buffer.from(await (await get(`/${bytes.length}`)).arrayBuffer()))).toBe(true)
  }
  expect((await post('/2', Buffer.alloc(10 * 1024 * 1024 + 1), type)).status).toBe(413)
})

test('long paths that differ only at their ends are different streams', async () => {
  const { put, text, fork } = callerOf()
  const [a, b] = ['a', 'b'].map((end) => `/${'é'.repeat(100)}/${end}`)
  await Promise.all([put(a, 'A'), put(b, 'B')])
  await fork('/f', encodeURI(b))
  expect([await text(a), await text(b), await text('/f')]).toEqual(['A', 'B', 'B'])
})

test('of the requests that race to make a stream, one does', async () => {
  const journal = newJournal()
  const statuses = await statusesOf(...[1, 2, 3].map(() => callerOf(journal).put('/s', 'once')))
  expect([statuses.toSorted((a, b) => a - b), await callerOf(journal).text('/s')]).toEqual([[200, 200, 201], 'once'])
})

// An offset, then each thread's record and events. Add samples; never change one.
test('stored streams keep their data, offsets, producers, forks and expiry', async () => {
  const lines = readFileSync(new URL('samples/streams-1.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n')
  const [{ offset }, ...threads] = lines.map((line) => JSON.parse(line))
  const journal = newJournal()
  for (const { record, events } of threads) await journal.maintenance().restore(record, events)
  const { get, post, text } = callerOf(journal)
  expect([await text('/json'), await text(`/json?offset=${offset}`)]).toEqual(['[1,{"n":2},3]', '[{"n":2},3]'])
  const repeat = post('/json', '3', { ...JSON_TYPE, ...producer('p', 2, 1) })
  const early = post('/json', '4', { ...JSON_TYPE, 'stream-seq': 'a' })
  expect(await statusesOf(repeat, early, get('/source'), get('/expired'))).toEqual([204, 409, 410, 404])
  const fork = await get('/fork')
  expect([[...new Uint8Array(await fork.arrayBuffer())], fork.headers.get('stream-closed')]).toEqual([[0, 255], 'true'])
})
