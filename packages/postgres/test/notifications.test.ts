import { waitFor } from '@journal/testkit'
import { expect, test, vi } from 'vitest'
import { countNotifications, fileDatabase, keyOf, MAIN, note, poolFor, setUp, times } from './fixture.js'

const url = await fileDatabase()

async function watch(store, threadId = 'main') {
  const wake = vi.fn()
  expect(await store.watch(keyOf(threadId), wake)).toBeTypeOf('function')
  return { wake, woken: () => waitFor(() => wake.mock.calls.length > 0).then(() => wake.mockClear()) }
}

test('an observer on a pool of one connection is woken by append, replace and delete', async () => {
  const { journal, store } = await setUp(url)
  const pool = poolFor(url, { max: 1 })
  const { woken } = await watch(await store(pool))
  const thread = journal(pool).thread(MAIN)
  const { cursor } = await thread.append([note()])
  await woken()
  await thread.replace([note()], { expected: cursor })
  await woken()
  await thread.delete()
  await woken()
})

test('a writer that closes at once still notifies, and wakes only that thread', async () => {
  const { journal, store } = await setUp(url)
  const watching = await store()
  const [main, other] = [await watch(watching), await watch(watching, 'other')]
  const writer = journal()
  await writer.thread({ ...MAIN, threadId: 'earlier' }).append([note()])
  await writer.thread(MAIN).append([note()])
  await writer.close()
  await main.woken()
  expect(other.wake).not.toHaveBeenCalled()
})

test('2,000 threads with long ids are all woken over one connection', async () => {
  const { journal, store, count, schema } = await setUp(url)
  const watching = await store(url, { listen: `${url}?application_name=${schema}` })
  const asleep = new Set(times(2000, (index) => `${index}`.padEnd(256, 'x')))
  await Promise.all([...asleep].map(async (id) => watching.watch(keyOf(id), () => asleep.delete(id))))
  const writer = journal()
  await Promise.all([...asleep].map((threadId) => writer.thread({ ...MAIN, threadId }).append([note()])))
  await waitFor(() => asleep.size === 0)
  expect(await count(`pg_stat_activity where application_name = '${schema}' and state = 'idle'`)).toBe(1)
})

test('notifications are sent apart from the commits, and far fewer than appends', async () => {
  const { journal, sql, schema } = await setUp(url)
  const pool = poolFor(url)
  const notifications = countNotifications(pool)
  const writer = journal(pool)
  await Promise.all(times(200, (index) => writer.thread({ ...MAIN, threadId: `t${index}` }).append([note()])))
  await writer.close()
  expect(notifications()).toBeGreaterThan(0)
  expect(notifications()).toBeLessThan(20)
  expect(
    await sql(`select from pg_proc where pronamespace = '${schema}'::regnamespace and prosrc ~* 'notify'`),
  ).toEqual([])
})

test('a killed listener reconnects, wakes everyone, and hears again', async () => {
  const { journal, store, sql, schema } = await setUp(url)
  const { woken } = await watch(await store(url, { listen: `${url}?application_name=${schema}` }))
  await sql('select pg_terminate_backend(pid) from pg_stat_activity where application_name = $1', [schema])
  await woken()
  await journal().thread(MAIN).append([note()])
  await woken()
})

test('a listener that goes silent is found by its ping and replaced', async () => {
  const { store, proxy } = await setUp(url)
  const link = await proxy()
  const { woken } = await watch(await store(url, { listen: link.url }))
  link.blackHole()
  link.resetCounts()
  await waitFor(() => link.counts.connections > 0)
  link.heal()
  await woken()
})

test('watch asks for polling where notifications do not arrive', async () => {
  const { store, proxy } = await setUp(url)
  const link = await proxy()
  link.dropNotifications()
  expect(await (await store(link.url)).watch(keyOf('main'), () => {})).toBeUndefined()
})

test('listen: false opens no connection to listen on', async () => {
  const { store, proxy } = await setUp(url)
  const link = await proxy()
  expect(await (await store(link.url, { listen: false })).watch(keyOf('main'), () => {})).toBeUndefined()
  expect(link.counts.connections).toBe(1)
})
