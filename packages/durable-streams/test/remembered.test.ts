// A server tries an append on the stream as it last saw it, which another server may have changed since.
import { memoryStore } from '@journal/memory'
import { afterEach, expect, test, vi } from 'vitest'
import { callerOf, JSON_TYPE, newJournal, producer } from './caller.js'

afterEach(() => void vi.useRealTimers())

const WAYS = [
  ['plain', () => ({})],
  ['by a producer', (n) => producer('p', 0, n)],
  ['with Stream-Seq', (n) => ({ 'stream-seq': String(n) })],
]

async function twoServers(first, headers?) {
  const store = memoryStore()
  const [one, two] = [callerOf(newJournal(store)), callerOf(newJournal(store))]
  await one.put('/s', '', headers)
  await one.post('/s', 'a', first)
  return { store, one, two }
}

test.each(WAYS)('an append %s is one request, also to a stream that expires', async (_, nth) => {
  const { store, one } = await twoServers(nth(0), { 'stream-ttl': '1000' })
  const calls = ['append', 'head', 'read'].map((name) => vi.spyOn(store, name))
  expect((await one.post('/s', 'b', nth(1))).ok).toBe(true)
  expect(calls.map(({ mock }) => mock.calls.length)).toEqual([1, 0, 0])
})

test.each(WAYS)('an append %s is refused once another server has closed or deleted the stream', async (_, nth) => {
  const closed = await twoServers(nth(0))
  await closed.two.post('/s', undefined, { 'stream-closed': 'true' })
  const deleted = await twoServers(nth(0))
  await deleted.two.remove('/s')
  expect((await closed.one.post('/s', 'b', nth(1))).status).toBe(409)
  expect((await deleted.one.post('/s', 'b', nth(1))).status).toBe(404)
  expect(await closed.two.text('/s')).toBe('a')
})

test.each(WAYS)('an append %s is judged by a new stream at the path, and not by the old one', async (_, nth) => {
  for (const [body, headers, text] of [
    ['1', JSON_TYPE, '[1]'],
    ['b', {}, '[]'],
  ]) {
    const { one, two } = await twoServers(nth(0))
    await two.remove('/s')
    await two.put('/s', undefined, JSON_TYPE)
    expect((await one.post('/s', body, { ...nth(0), ...headers })).ok).toBe(text !== '[]')
    expect(await two.text('/s')).toBe(text)
  }
})

test('a stream takes appends for as long as another server keeps it alive, and no longer', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const { one, two } = await twoServers({}, { 'stream-ttl': '100' })
  vi.setSystemTime(Date.now() + 90_000)
  await two.get('/s')
  vi.setSystemTime(Date.now() + 90_000)
  expect((await one.post('/s', 'b')).status).toBe(204)
  vi.setSystemTime(Date.now() + 111_000)
  expect((await one.post('/s', 'c')).status).toBe(404)
})

test('a server that has never heard of a producer finds its place in a few requests, however many it has sent', async () => {
  const { store, one, two } = await twoServers(producer('p', 0, 0))
  for (let seq = 1; seq < 300; seq++) await one.post('/s', 'b', producer('p', 0, seq))
  const head = vi.spyOn(store, 'head')
  expect((await two.post('/s', 'c', producer('p', 0, 300))).status).toBe(200)
  expect(head.mock.calls.length).toBeLessThan(5)
})
