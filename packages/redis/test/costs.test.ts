import { startRedis, waitFor } from '@journal/testkit'
import { afterAll, expect, test } from 'vitest'
import { connect, firstBatch, NEVER_POLL, note, notes, open, proxyTo, texts, threadKey } from './support.js'

const server = await startRedis()
afterAll(() => server.stop())

/** How often the server ran each command during `work`, inside scripts or not. */
async function commandsOf(work) {
  const redis = connect(server.url)
  await redis.config('RESETSTAT')
  await work()
  const stats = (await redis.info('commandstats')).matchAll(/cmdstat_(\w+):calls=(\d+)/g)
  return Object.fromEntries([...stats].map(([, name, calls]) => [name, Number(calls)]))
}

const threadsOf = (journal, count) =>
  Array.from({ length: count }, (_, index) => journal.thread({ sessionId: `s${index}`, threadId: 't' }))
const appendToEach = (threads) => Promise.all(threads.map((thread) => thread.append([note('a')])))

test('a warm append, a head and a resume take one round trip each', async () => {
  const proxy = await proxyTo(server.url)
  const { thread } = open(proxy.url)
  const { cursor } = await thread.append([note('warm')])
  await texts(thread)
  for (const call of [
    () => thread.append([note('a')], { expected: cursor }),
    () => thread.append([note('b', 'id')]),
    () => thread.append(notes(100)),
    () => thread.head(),
    () => texts(thread, { after: cursor }),
  ]) {
    proxy.resetCounts()
    await call()
    expect(proxy.counts.roundTrips).toBe(1)
  }
})

test('64 threads commit in two scripts, with three commands each', async () => {
  const threads = threadsOf(open(server.url).journal, 64)
  await appendToEach(threads)
  expect(await commandsOf(() => appendToEach(threads))).toEqual({ evalsha: 2, hmget: 64, hset: 64, publish: 64 })
})

test('1,000 observers start with a few dozen commands, and are all woken', async () => {
  const { journal, prefix } = open(server.url, {}, NEVER_POLL)
  let batches = Promise.resolve([])
  const commands = await commandsOf(async () => {
    batches = Promise.all(threadsOf(journal, 1000).map((thread) => firstBatch(thread)))
    await waitFor(async () => (await server.call('PUBSUB', 'CHANNELS', `${prefix}*`)).length === 1000)
  })
  expect(commands.subscribe + commands.evalsha_ro).toBeLessThan(100)
  await appendToEach(threadsOf(open(server.url, { prefix }).journal, 1000))
  expect(await batches).toEqual(Array(1000).fill(['a']))
})

test('large reads that wait together are answered over several scripts', async () => {
  const threads = threadsOf(open(server.url).journal, 12)
  const text = 'x'.repeat(400_000)
  await Promise.all(threads.map((thread) => thread.append([note(text)])))
  const readAll = async () =>
    expect(await Promise.all(threads.map((thread) => texts(thread)))).toEqual(Array(12).fill([text]))
  await readAll()
  expect((await commandsOf(readAll)).evalsha_ro).toBe(4)
})

test('events written singly are packed, and resuming does not walk through them', async () => {
  const { thread, prefix } = open(server.url)
  for (const event of notes(2000)) await thread.append([event])
  const fields = await server.call('HKEYS', threadKey(prefix))
  expect(fields.filter((field) => !field.startsWith('#')).length).toBeLessThan(200)
  const range = { after: { generation: 1, sequenceNumber: 1000 }, through: 1010 }
  expect((await commandsOf(() => texts(thread, range))).hget).toBeLessThan(12)
})

test('a listing page reads only its own threads, however many others live or were deleted', async () => {
  const { journal } = open(server.url)
  const threads = threadsOf(journal, 1000)
  await appendToEach(threads)
  await Promise.all(threads.slice(0, 500).map((thread) => thread.delete()))
  const page = () => journal.threads({}).page({ limit: 10 })
  await page()
  expect(await commandsOf(page)).toEqual({ evalsha_ro: 2, zmscore: 1, zrange: 1, hmget: 11 })
})

test('a delete frees the content in the background', async () => {
  const { thread } = open(server.url)
  await thread.append(notes(1000).map(({ text }) => note(text, text)))
  const freed = async () => Number(/lazyfreed_objects:(\d+)/.exec(await server.call('INFO', 'memory'))[1])
  await commandsOf(() => thread.delete())
  await expect.poll(freed, { timeout: 30_000 }).toBe(1)
})
