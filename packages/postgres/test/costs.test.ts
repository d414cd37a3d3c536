import { randomBytes } from 'node:crypto'
import { expect, test } from 'vitest'
import {
  appendOf,
  countNotifications,
  fileDatabase,
  frame,
  keyOf,
  MAIN,
  note,
  poolFor,
  setUp,
  TIMEOUT,
  times,
} from './fixture.js'

const url = await fileDatabase()
const MIB = 1024 * 1024

/** A pool of one connection that counts the round trips on the wire, less those that only notify. */
async function countedPool(proxy) {
  const link = await proxy()
  const pool = poolFor(link.url, { max: 1 })
  const notifications = countNotifications(pool)
  // The queue is first in, first out, so with the connection in hand nothing else is on the wire.
  const total = async () => {
    const client = await pool.connect()
    const trips = link.counts.roundTrips - notifications()
    client.release()
    return trips
  }
  const tripsOf = async (work) => {
    const before = await total()
    await work()
    return (await total()) - before
  }
  return { pool, tripsOf }
}

test('an append to a known thread is one round trip, whatever it holds', async () => {
  const { journal, proxy } = await setUp(url)
  const { pool, tripsOf } = await countedPool(proxy)
  const thread = journal(pool).thread(MAIN)
  const { cursor } = await thread.append([note()])
  expect(await tripsOf(() => thread.append([note()], { expected: cursor }))).toBe(1)
  expect(await tripsOf(() => thread.append(times(100, (index) => ({ ...note(), eventId: `${index}` }))))).toBe(1)
  expect(await tripsOf(() => Promise.all(times(100, () => thread.append([note()]))))).toBe(1)
})

test('64 threads share one commit, and their heads one round trip', async () => {
  const { journal, proxy, sql } = await setUp(url)
  const { pool, tripsOf } = await countedPool(proxy)
  const writer = journal(pool)
  const threads = times(64, (index) => writer.thread({ ...MAIN, threadId: `t${index}` }))
  const appendToAll = () => Promise.all(threads.map((thread) => thread.append([note()])))
  await appendToAll()
  expect(await tripsOf(appendToAll)).toBe(1)
  // A group's rows are written by one subtransaction.
  expect(await sql('select distinct xmin::text from entries where first = 2')).toHaveLength(1)
  expect(await tripsOf(() => Promise.all(threads.map((thread) => thread.head())))).toBe(1)
  expect(await tripsOf(() => Promise.all(threads.map((thread) => thread.read().toArray())))).toBe(2)
})

test('a read stops at its size, and a crowd of large reads is answered in several replies', async () => {
  const { store, proxy } = await setUp(url)
  const { pool, tripsOf } = await countedPool(proxy)
  const opened = await store(pool)
  const frames = times(8, (index) => frame('x'.repeat(MIB), [`${index}`]))
  await opened.append(appendOf('a', frames, { header: 'h' }), TIMEOUT)
  const read = async (after, maxBytes) =>
    (await opened.read({ key: keyOf('a'), after, through: 100, maxBytes }, TIMEOUT)).frames.map(({ first }) => first)
  expect(await read(2, 1)).toEqual([3])
  expect(await read(2, MIB + 1)).toEqual([3, 4])
  const crowd = async () => expect(await Promise.all(times(8, (n) => read(n, 1)))).toEqual(times(8, (n) => [n + 1]))
  expect(await tripsOf(crowd)).toBe(2)
})

test('plans made on tiny tables touch only a few pages once the tables are large', async () => {
  const { sql, store } = await setUp(url)
  await (await store()).append(appendOf('a', [frame('first')], { header: 'h' }), TIMEOUT)
  await sql('alter table threads set (autovacuum_enabled = off); alter table entries set (autovacuum_enabled = off)')
  await sql('analyze threads, entries')
  const name = "'\ts\ta'"
  const calls = (id) => [
    `append_one(true, ${name}, 1, null, null, 1, 1, 'one-${id}', 'x')`,
    `append(true, null, array[${name}], '{1}', '{null}', '{null}', '{null}', '{1}', '{1}', '{1}', '{0}', '{1}', '{${id}}', '{x}')`,
    `heads(array[${name}], '{first}')`,
    `read(array[${name}], '{25000}', '{35000}', '{10}', 1000)`,
    `read(array[${name}], '{0}', '{10000}', '{10}', 1000)`,
    "list('\ts\tt5', '', 'z', true, 10)",
  ]
  for (const call of calls('before')) await sql(`select from ${call}`)
  await sql(`insert into threads (name, log, live) select '\ts\tt' || n, -n, true from generate_series(1, 50000) n;
    insert into entries select log, n, 1, n, 'x' from threads, generate_series(4, 50000) n where name = ${name};
    update threads set sequence = 50000 where name = ${name}`)
  for (const call of calls('after')) {
    const [{ Plan }] = (await sql(`explain (analyze, buffers, format json) select from ${call}`))[0]['QUERY PLAN']
    expect(Plan['Shared Hit Blocks'] + Plan['Shared Read Blocks'], call).toBeLessThan(50)
  }
})

test("appends update a thread's row in place", async () => {
  const { sql, store } = await setUp(url)
  await (await store()).append(appendOf('a', [frame('first')], { header: 'h' }), TIMEOUT)
  await sql("begin; select append_one(true, '\ts\ta', 1, null, null, n, 1, n::text, 'x') from generate_series(1, 20) n")
  expect(await sql("select pg_stat_get_xact_tuples_hot_updated('threads'::regclass) hot")).toEqual([{ hot: '20' }])
})

test('the longest keys fit the indexes even when they do not compress, and list in byte order', async () => {
  const opened = await (await setUp(url)).store()
  const random = (bytes) => randomBytes(bytes).toString('base64').slice(0, bytes)
  const scope = { namespace: random(1024), sessionId: random(256) }
  const threadIds = ['B', 'a', `b${random(255)}`, 'é', '\uffff', '\u{10ffff}'.repeat(64)]
  for (const threadId of threadIds.toReversed()) {
    const key = { ...scope, threadId }
    const frames = [frame('x', [random(256)])]
    await opened.stage({ key, stage: 'a'.repeat(40), generation: 2, after: 0, frames }, TIMEOUT)
    await opened.append(appendOf('', frames, { key, header: 'h' }), TIMEOUT)
  }
  const { entries } = await opened.list({ ...scope, liveOnly: true, limit: 10 }, TIMEOUT)
  expect(entries.map(({ key }) => key.threadId)).toEqual(threadIds)
})

test('a small frame stores its id once, and frames of any size come back as they were', async () => {
  const { store, count } = await setUp(url)
  const opened = await store()
  const frames = [0, 600, 640, 700, 3000].map((size) => {
    const id = `$&\\1 🙂 id-${size}`
    return frame(`${'日'.repeat(size)}${id}`, [id])
  })
  await opened.append(appendOf('a', frames.slice(1), { header: 'h' }), TIMEOUT)
  await opened.append(appendOf('a', frames.slice(0, 1)), TIMEOUT)
  const page = await opened.read({ key: keyOf('a'), after: 0, through: 5, maxBytes: MIB }, TIMEOUT)
  expect(page.frames.map(({ text }) => text)).toEqual([...frames.slice(1), frames[0]].map(({ text }) => text))
  expect(await count('entries where strpos(body, id) = 0')).toBe(3)
})
