import { randomBytes } from 'node:crypto'
import { statSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { NOTE, numbered, openDatabase, openJournal, rowsIn, startWorker, temporaryPath } from './fixtures.js'

test('appends to 64 threads share one commit', async () => {
  const statements: unknown[] = []
  const { journal, threadNamed } = openJournal(
    openDatabase(temporaryPath(), { verbose: (sql) => statements.push(sql) }),
  )
  await journal.ready()
  const appendToAll = () =>
    Promise.all(Array.from({ length: 64 }, (_, index) => threadNamed(`t${index}`).append([NOTE])))
  await appendToAll()
  statements.length = 0
  await appendToAll()
  expect(statements.filter((sql) => sql === 'COMMIT')).toHaveLength(1)
})

test('a refused append leaves none of its ids behind, and its neighbours commit', async () => {
  const { journal, store } = openJournal(temporaryPath())
  await journal.ready()
  const key = { namespace: '', sessionId: 's', threadId: 't' }
  const append = (...ids) =>
    store.append(
      { key, condition: { generation: 1 }, frames: [{ count: 1, text: 'x', ids }], header: '', time: 1 },
      9000,
    )
  expect(await Promise.all([append('a'), append('b', 'a'), append('b')])).toEqual([1, undefined, 2])
  expect((await store.head({ key, ids: ['a', 'b'] }, 9000)).found).toEqual([
    ['a', 1],
    ['b', 2],
  ])
})

test('loops of awaited appends and reads let timers run', async () => {
  const { thread } = openJournal(temporaryPath())
  await thread.append([NOTE])
  for (const call of [() => thread.append([NOTE]), () => thread.head()]) {
    const timer = { fired: false }
    setTimeout(() => (timer.fired = true))
    for (let calls = 0; calls < 20_000 && !timer.fired; calls++) await call()
    expect(timer.fired).toBe(true)
  }
})

test("an append waits for another connection's lock while the event loop and reads go on", async () => {
  const path = temporaryPath()
  const { thread } = openJournal(path)
  await thread.append([NOTE])
  const other = openDatabase(path).exec('BEGIN IMMEDIATE; CREATE TABLE users (name)')
  const appended = thread.append([NOTE])
  await sleep(50)
  expect(await thread.head()).toMatchObject({ sequenceNumber: 1 })
  other.exec('COMMIT')
  expect(await appended).toMatchObject({ cursor: { sequenceNumber: 2 } })
})

test('a lock that is never released fails the append as certainly not committed', async () => {
  const path = temporaryPath()
  await openJournal(path).journal.ready()
  const other = openDatabase(path).exec('BEGIN IMMEDIATE')
  await expect(openJournal(path, { timeoutMs: 300 }).thread.append([NOTE])).rejects.toMatchObject({
    code: 'STORE_UNAVAILABLE',
    temporary: true,
  })
  other.exec('ROLLBACK')
  await sleep(50)
  expect(rowsIn(other, 'frames')).toBe(0)
})

test('a worker thread can be terminated while it waits for the lock', async () => {
  const path = temporaryPath()
  const { next, exited } = startWorker('terminateWaiters', path)
  expect(await next()).toEqual({ terminated: 4, errorsEach: 1 })
  expect(await exited).toBe(0)
})

test('eight processes create one file together and all progress while the others hammer it', async () => {
  const path = temporaryPath()
  const workers = Array.from({ length: 8 }, (_, index) => startWorker('hammer', path, { name: `${index}` }))
  const hearAll = () => Promise.all(workers.map((worker) => worker.next()))
  await hearAll()
  for (const { child } of workers) child.stdin.write('go')
  await hearAll()
  for (const { child } of workers) child.stdin.end()
  const counts = await hearAll()
  const { events } = await openJournal(path).thread.read().toArray()
  counts.forEach((length, worker) => {
    const own = events.filter((event) => event.name === `${worker}`)
    expect(own.map((event) => event.index)).toEqual(Array.from({ length }, (_, index) => index))
  })
})

test('a paused read holds up neither a write nor a checkpoint', async () => {
  const path = temporaryPath()
  const { thread } = openJournal(path)
  await thread.append(numbered(30_000))
  const batches = thread.read()[Symbol.asyncIterator]()
  await batches.next()
  await thread.append([NOTE])
  expect(openDatabase(path, { timeout: 0 }).pragma('wal_checkpoint(TRUNCATE)')).toMatchObject([{ busy: 0 }])
})

test('a full database fails that append and no later one', async () => {
  const database = openDatabase(temporaryPath())
  const { thread } = openJournal(database)
  await thread.append([NOTE])
  database.pragma('max_page_count = 50')
  await expect(thread.append([{ ...NOTE, text: 'x'.repeat(1e6) }])).rejects.toMatchObject({
    code: 'STORE_UNAVAILABLE',
    temporary: false,
    cause: { code: 'SQLITE_FULL' },
  })
  expect(await thread.append([NOTE])).toMatchObject({ cursor: { sequenceNumber: 2 } })
})

test('a process opens and reads a database whose log cannot be copied for lack of room', async () => {
  const path = temporaryPath()
  const { thread } = openJournal(path)
  await thread.append([{ ...NOTE, text: randomBytes(1e6).toString('hex') }])
  expect(statSync(path).size).toBeLessThan(500_000)
  expect(await startWorker('count', path, { shell: 'ulimit -f 1000;' }).next()).toBe(1)
})

test('a commit that the disk cuts short fails that append and no later one', async () => {
  const path = temporaryPath()
  const worker = startWorker('overflow', path, { shell: 'ulimit -f 1000;' })
  expect(await worker.next()).toEqual({ code: 'STORE_UNAVAILABLE', temporary: false })
  expect((await openJournal(path).thread.read().toArray()).events).toMatchObject([
    { type: 'BEFORE' },
    { type: 'AFTER' },
  ])
})

test('a failed sync is an unknown outcome, since its pages may be found after a crash', async () => {
  const disk = { isBroken: false }
  const verbose = (sql) => {
    if (disk.isBroken && sql === 'COMMIT') throw new Database.SqliteError('disk I/O error', 'SQLITE_IOERR_FSYNC')
  }
  const { journal, thread } = openJournal(openDatabase(temporaryPath(), { verbose }), { timeoutMs: 1000 })
  await journal.ready()
  disk.isBroken = true
  const error = await thread.append([NOTE]).catch((error) => error)
  expect(error).toMatchObject({ code: 'COMMIT_UNKNOWN', cause: { code: 'SQLITE_IOERR_FSYNC' } })
  disk.isBroken = false
  expect(await thread.append(error.events)).toMatchObject({ cursor: { sequenceNumber: 1 } })
})

test('the highest log and sequence numbers are exact, and a thread cannot grow past them', async () => {
  const database = openDatabase(temporaryPath())
  const { journal, thread } = openJournal(database)
  await journal.ready()
  database.exec(`UPDATE journal_meta SET last_log = ${2 ** 31 - 2}`)
  await thread.append([NOTE])
  database.exec(`UPDATE journal_threads SET sequence = ${2 ** 32 - 2}`)
  const { events } = await thread.append([NOTE])
  expect(events[0]!.threadSequenceNumber).toBe(2 ** 32 - 1)
  expect((await thread.read({ last: 1 }).toArray()).events).toEqual(events)
  await expect(thread.append([NOTE])).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' })
})
