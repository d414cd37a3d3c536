import { DAMAGED_THREAD } from '@journal/core/store'
import { Journal, sqliteStore } from '@journal/sqlite'
import { expect, test } from 'vitest'
import { KEY, NOTE, openJournal, openStore, temporaryPath, zeroSecondPage } from './fixtures.js'

test('a zeroed page fails a read at its position, after the events before it', async () => {
  const path = temporaryPath()
  const writer = new Journal({ ...sqliteStore(path, { durability: 'relaxed' }), repack: undefined })
  for (let index = 0; index < 300; index++) await writer.thread({ sessionId: 's', threadId: 'main' }).append([NOTE])
  await writer.close()
  const intact = zeroSecondPage(path, 'frames')

  const delivered: unknown[] = []
  const readAll = async () => {
    for await (const { events } of openJournal(path).thread.read()) delivered.push(...events)
  }
  await expect(readAll()).rejects.toMatchObject({ code: 'CORRUPT_EVENT', cursor: { sequenceNumber: intact + 1 } })
  expect(delivered).toHaveLength(intact)
})

async function withDamagedThreads() {
  const path = temporaryPath()
  const keys = Array.from({ length: 40 }, (_, index) => ({ ...KEY, threadId: `t${index + 10}` }))
  const { store, append } = await openStore(path)
  await Promise.all(keys.map((key) => append(['a'], { key, header: 'h'.repeat(400) })))
  await store.close()
  const intact = zeroSecondPage(path, 'threads')
  return { ...(await openStore(path)), keys, intact }
}

test('threads on a zeroed page are listed as damaged, among the others', async () => {
  const { store, keys, intact } = await withDamagedThreads()
  const { entries } = await store.list({ liveOnly: true, limit: 100 }, 9000)
  expect(entries.map(({ key }) => key)).toEqual(keys)
  expect(entries.findIndex(({ state }) => state === DAMAGED_THREAD)).toBe(intact)
  expect(entries.at(-1).state.sequence).toBe(1)
  expect(await store.listByTime({ namespace: '', by: 'active', limit: 100 }, 9000)).toHaveLength(40)
})

test('a write that meets a zeroed page does not fail those that share its commit', async () => {
  const { append, keys, intact } = await withDamagedThreads()
  const results = await Promise.allSettled([0, intact, 39].map((index) => append(['b'], { key: keys[index] })))
  expect(results).toMatchObject([{ value: 2 }, { reason: { code: 'STORE_UNAVAILABLE' } }, { value: 2 }])
})
