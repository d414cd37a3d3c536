import { rebuildIndex } from '@journal/redis'
import { useRedis } from '@journal/testkit'
import { afterAll, expect, test } from 'vitest'
import { connect, freshPrefix, note, notes, open, texts, threadKey } from './support.js'

const server = await useRedis()
afterAll(() => server.stop())

const REPORTED = { message: expect.stringContaining('vanished') }

/** A thread in its second generation, and a client to damage it with. */
async function written(prefix = freshPrefix()) {
  const opened = open(server.url, { prefix })
  await opened.thread.replace([note('a', 'id')], { expected: await opened.thread.head() })
  const keys = { thread: threadKey(prefix), index: `${prefix}:{0}:index`, store: `${prefix}:{0}:store` }
  return { ...opened, keys, redis: connect(server.url) }
}

async function expectReported(thread) {
  await expect(thread.append([note('a', 'id')])).rejects.toMatchObject(REPORTED)
  await expect(thread.head()).rejects.toMatchObject(REPORTED)
  await expect(texts(thread)).rejects.toMatchObject(REPORTED)
  await expect(thread.delete()).rejects.toMatchObject(REPORTED)
}

test('a store with one thread has three keys', async () => {
  const { redis, keys, prefix } = await written()
  expect((await redis.keys(`${prefix}*`)).sort()).toEqual(Object.values(keys).sort())
})

test.each(['thread', 'thread index', 'thread store'])('losing the keys "%s" is reported to all', async (names) => {
  const { thread, redis, keys, prefix } = await written()
  await redis.del(names.split(' ').map((name) => keys[name]))
  await expectReported(thread)
  await expectReported(open(server.url, { prefix }).thread)
})

test.each(['index', 'store', 'index store'])('losing the keys "%s" leaves the thread whole', async (names) => {
  const { redis, keys, prefix } = await written()
  await redis.del(names.split(' ').map((name) => keys[name]))
  const { thread } = open(server.url, { prefix })
  expect(await thread.append([note('a', 'id')])).toMatchObject({
    duplicates: 1,
    cursor: { generation: 2, sequenceNumber: 1 },
  })
})

test('losing every key is reported to a journal that was open, also once another has set the store up again', async () => {
  const { journal, thread, redis, keys, prefix } = await written()
  const young = journal.thread({ sessionId: 's', threadId: 'young' })
  await young.append([note('a')])
  await redis.del(await redis.keys(`${prefix}*`))
  await expectReported(thread)
  await open(server.url, { prefix }).journal.ready()
  expect(await redis.exists(keys.index)).toBe(1)
  await expect(young.append([note('b')])).rejects.toMatchObject(REPORTED)
})

test('a lost thread is listed as damaged for maintenance, and can be given up', async () => {
  const { journal, thread, redis, keys } = await written()
  await redis.del(keys.thread)
  await expect(journal.sessions().toArray()).rejects.toMatchObject({ code: 'CORRUPT_EVENT' })
  expect(await journal.maintenance().list().toArray()).toMatchObject([{ threadId: 't', damaged: true }])
  await redis.zrem(keys.index, 'a\ts\tt', 'l\ts\tt')
  expect(await thread.head()).toEqual({ generation: 1, sequenceNumber: 0 })
})

test('a lost index fails listings and new threads until it is rebuilt', async () => {
  const { journal, redis, keys, prefix } = await written(`${freshPrefix()}[*]`)
  const [deleted, unused] = ['deleted', 'unused'].map((threadId) => journal.thread({ sessionId: 's', threadId }))
  await deleted.append([note('a')])
  await deleted.delete()
  await redis.del(keys.index)
  await expect(journal.sessions().toArray()).rejects.toMatchObject(REPORTED)
  await expect(unused.append([note('a')])).rejects.toMatchObject(REPORTED)
  expect(await rebuildIndex(server.url, { prefix })).toBe(2)
  expect(await journal.threads({ sessionId: 's' }).toArray()).toMatchObject([{ threadId: 't' }])
  expect(await journal.maintenance().list().toArray()).toHaveLength(2)
})

test('a frame lost from the tail fails at its position, before and after the tail is packed', async () => {
  const { thread, prefix } = open(server.url)
  for (const event of notes(5)) await thread.append([event])
  await connect(server.url).hdel(threadKey(prefix), 't3')
  const gap = { code: 'CORRUPT_EVENT', cursor: { generation: 1, sequenceNumber: 3 } }
  await expect(texts(thread)).rejects.toMatchObject(gap)
  await thread.append(notes(100))
  await expect(texts(thread)).rejects.toMatchObject(gap)
  expect(await texts(thread, { after: gap.cursor, through: 5 })).toEqual(['3', '4'])
})

test.each(['b2', 's2'])('the loss of the field %s fails only that block', async (field) => {
  const { thread, prefix } = open(server.url)
  for (let block = 0; block < 4; block++) await thread.append(notes(100))
  await connect(server.url).hdel(threadKey(prefix), field)
  await expect(texts(thread)).rejects.toMatchObject({ code: 'CORRUPT_EVENT', cursor: { sequenceNumber: 101 } })
  expect(await texts(thread, { last: 200 })).toHaveLength(200)
})

test('a thread without its head is corrupt, not unused', async () => {
  const { thread, redis, keys } = await written()
  await redis.hdel(keys.thread, 'head')
  await expect(thread.append([note('b')])).rejects.toMatchObject({ code: 'CORRUPT_EVENT' })
})

test('a store from a newer release is refused untouched', async () => {
  const [redis, prefix] = [connect(server.url), freshPrefix()]
  await redis.set(`${prefix}:{0}:store`, '{"format":2}')
  await expect(open(server.url, { prefix }).journal.ready()).rejects.toMatchObject({ code: 'SCHEMA_MISMATCH' })
  expect(await redis.keys(`${prefix}*`)).toHaveLength(1)
})

test('a thread from a newer release is refused untouched', async () => {
  const { thread, redis, keys } = await written()
  await redis.hset(keys.thread, 'head', '2 something new')
  const before = await redis.hgetall(keys.thread)
  for (const call of [() => thread.append([note('b')]), () => texts(thread), () => thread.delete()]) {
    await expect(call()).rejects.toMatchObject({ code: 'SCHEMA_MISMATCH' })
  }
  expect(await redis.hgetall(keys.thread)).toEqual(before)
})
