import { execFile } from 'node:child_process'
import { inspect, promisify } from 'node:util'
import { rebuildIndex, redisStore } from '@journal/redis'
import { startRedis, waitFor } from '@journal/testkit'
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'
import {
  closedAfterTest,
  DRIVERS,
  firstBatch,
  freshPrefix,
  KEY,
  NEVER_POLL,
  note,
  open,
  ownServer,
  texts,
  threadKey,
} from './support.js'

const server = await startRedis()
afterAll(() => server.stop())

describe.each(DRIVERS)('a client of ioredis $version', ({ Redis }) => {
  const client = (options = {}, url = server.url) => closedAfterTest(new Redis(url, options))

  test('stays open after the journal closes', async () => {
    const redis = client()
    const { journal, thread } = open(redis)
    await thread.append([note('a')])
    await journal.close()
    expect(await redis.ping()).toBe('PONG')
  })

  test('may be inside MULTI, and its transaction takes none of the writes', async () => {
    const redis = client()
    await redis.multi({ pipeline: false })
    const { thread } = open(redis)
    await thread.append([note('a')])
    expect(await redis.exec()).toEqual([])
    expect(await texts(thread)).toEqual(['a'])
  })

  test.each([
    ['subscribed', (redis) => redis.subscribe('news')],
    ['blocked', (redis) => void redis.blpop('nothing', 0).catch(() => {})],
    ['closed', (redis) => redis.quit()],
  ])('may be %s', async (_, occupy) => {
    const redis = client()
    await occupy(redis)
    const { thread } = open(redis)
    await thread.append([note('a')])
    expect(await texts(thread)).toEqual(['a'])
  })

  test.each([
    { stringNumbers: true },
    { enableAutoPipelining: true },
    { enableOfflineQueue: false, lazyConnect: true },
    { commandTimeout: 1, socketTimeout: 1, lazyConnect: true },
    { protocol: 3, replyMapping: 'resp3' },
  ])('may have the options %o', async (options) => {
    const { thread } = open(client(options))
    await thread.append([note('a')])
    expect((await thread.append([note('b')])).cursor).toEqual({ generation: 1, sequenceNumber: 2 })
    expect(await texts(thread)).toEqual(['a', 'b'])
  })

  test('has its keyPrefix put before keys and channels', async () => {
    const { thread, prefix } = open(client({ keyPrefix: 'app:' }), {}, NEVER_POLL)
    const batch = firstBatch(thread)
    await waitFor(async () => (await server.call('PUBSUB', 'NUMSUB', threadKey(`app:${prefix}`)))[1] === 1)
    await open(server.url, { prefix: `app:${prefix}` }).thread.append([note('a')])
    expect(await batch).toEqual(['a'])
    expect(await server.call('KEYS', `${prefix}*`)).toEqual([])
  })

  test('lends the database that it has selected', async () => {
    const redis = client()
    await redis.select(3)
    const { thread, prefix } = open(redis)
    await thread.append([note('a')])
    expect([await redis.exists(threadKey(prefix)), await server.call('EXISTS', threadKey(prefix))]).toEqual([1, 0])
  })

  test('is refused if its database does not exist, and nothing lands in another', async () => {
    const { thread, prefix } = open(client({ lazyConnect: true, db: 99 }))
    await expect(thread.append([note('a')])).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE', temporary: false })
    expect(await server.call('KEYS', `${prefix}*`)).toEqual([])
  })

  test('with a wrong password gets an error that does not show it', async () => {
    const { url } = await ownServer(['--requirepass', 'right'])
    const error = await open(client({ lazyConnect: true }, url.replace('//', '//:hunter2@')))
      .journal.ready()
      .catch((error) => error)
    expect(error).toMatchObject({ code: 'STORE_UNAVAILABLE', temporary: false })
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain('hunter2')
  })

  test('with a brace in its keyPrefix is refused', () => {
    expect(() => redisStore(client({ keyPrefix: '{app}', lazyConnect: true }))).toThrow('brace')
  })
})

test.each(['', '{', 'a}', 'a\nb', '\ud800', 'x'.repeat(257), 7])('the prefix %j is refused', (prefix) => {
  expect(() => redisStore(server.url, { prefix })).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }))
})

test.each([null, {}, 'localhost', 'http://:hunter2@x', 'redis://:hunter2/@x', 'redis://:hunter2%@x'])(
  'the target %j is refused without being shown',
  (target) => {
    let error
    try {
      redisStore(target)
    } catch (thrown) {
      error = thrown
    }
    expect(error).toMatchObject({ code: 'INVALID_ARGUMENT' })
    expect(inspect(error)).not.toContain('hunter2')
  },
)

test.each([undefined, ''])('the missing URL %j fails at first use, by name', async (none) => {
  const { journal } = open(none)
  await expect(journal.ready()).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: expect.stringContaining('no URL'),
  })
})

test('an unknown option is refused', async () => {
  expect(() => redisStore(server.url, { prefx: 'a' })).toThrow('prefx')
  await expect(rebuildIndex(server.url, { prefx: 'a' })).rejects.toThrow('prefx')
})

test('a reply that came while the process was paused is not taken for silence', async () => {
  const store = redisStore(server.url, { prefix: freshPrefix() })
  onTestFinished(() => store.close())
  await store.open(2000)
  await store.head({ key: KEY, ids: [] }, 2000)
  const head = store.head({ key: KEY, ids: [] }, 2000)
  await new Promise((resolve) => setImmediate(resolve))
  const again = store.head({ key: KEY, ids: [] }, 2000)
  await Promise.resolve()
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1200)
  expect(await again).toEqual(await head)
})

test.each(['rediss', 'REDISS'])('a %s URL never falls back to plain text', async (scheme) => {
  const { journal } = open(server.url.replace('redis', scheme), {}, { timeoutMs: 1000 })
  await expect(journal.ready()).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' })
})

test('a prefix in place of the options is refused, and null means none', async () => {
  await expect(rebuildIndex(server.url, 'chat')).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' })
  await expect(redisStore(server.url, null).close()).resolves.toBeUndefined()
})

test('closing a journal closes its connections', async () => {
  const own = await ownServer()
  const { journal, thread } = open(own.url)
  const observing = firstBatch(thread).catch(() => {})
  const connections = async () => (await own.call('CLIENT', 'LIST')).trim().split('\n').length - 1
  await waitFor(async () => (await connections()) === 2)
  await journal.close()
  await observing
  await expect.poll(connections, { timeout: 30_000 }).toBe(0)
})

test('an idle store does not keep the process alive', async () => {
  const program = `
    import { Journal, redisStore } from '@journal/redis'
    const thread = new Journal(redisStore('${server.url}')).thread({ sessionId: 's', threadId: 't' })
    console.log((await thread.append([{ type: 'NOTE' }])).cursor.sequenceNumber)`
  const options = { cwd: import.meta.dirname }
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], options)
  expect(stdout).toContain('1')
})
