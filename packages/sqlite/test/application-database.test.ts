import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { NOTE, openDatabase, openJournal, rowsIn, temporaryPath } from './fixtures.js'

const USERS = "CREATE TABLE users (name); INSERT INTO users VALUES ('ada'), ('bo'); PRAGMA user_version = 7;"

const application = (options?) => openDatabase(temporaryPath(), options).exec(USERS)
const namesIn = (database) => database.prepare('SELECT name FROM users').pluck().all()

test("the application's tables, version and connection outlast the journal", async () => {
  const database = application()
  const { journal, thread } = openJournal(database)
  await thread.append([NOTE])
  await journal.close()
  expect(namesIn(database)).toEqual(['ada', 'bo'])
  expect(database.pragma('user_version', { simple: true })).toBe(7)
  const others = "SELECT tbl_name FROM sqlite_schema WHERE tbl_name NOT GLOB 'journal_*'"
  expect(database.prepare(others).pluck().all()).toEqual(['users'])
})

test("the application's table of the same name is refused, and another prefix avoids it", async () => {
  const database = application().exec('CREATE TABLE Journal_Meta (title)')
  await expect(openJournal(database).journal.ready()).rejects.toMatchObject({
    code: 'SCHEMA_MISMATCH',
    message: expect.stringContaining('prefix'),
  })
  await openJournal(database, { prefix: 'a_' }).thread.append([NOTE])
  expect(await openJournal(database, { prefix: 'b_' }).thread.describe()).toBeUndefined()
})

test("commits sync and never sleep whatever the application's settings, which it gets back", async () => {
  const database = application()
  const { journal, thread } = openJournal(database)
  await journal.ready()
  database.exec(`
    PRAGMA synchronous = OFF; PRAGMA busy_timeout = 1234; PRAGMA secure_delete = FAST;
    CREATE VIEW settings AS SELECT * FROM pragma_synchronous, pragma_busy_timeout, pragma_secure_delete;
    CREATE TABLE seen (synchronous, timeout, secure_delete);
    CREATE TRIGGER watch AFTER INSERT ON journal_frames BEGIN INSERT INTO seen SELECT * FROM settings; END`)
  await thread.append([NOTE])
  expect(database.prepare('SELECT * FROM seen').raw().all()).toEqual([[2, 0, 1]])
  expect(database.prepare('SELECT * FROM settings').raw().all()).toEqual([[0, 1234, 2]])
})

test('positions are numbers when the application reads integers as BigInt', async () => {
  const database = application().defaultSafeIntegers()
  const { thread } = openJournal(database)
  await thread.append([NOTE])
  expect(await thread.head()).toEqual({ generation: 1, sequenceNumber: 1 })
  expect(database.prepare('SELECT 1').pluck().get()).toBe(1n)
})

test("an append waits out the application's transaction, and survives its rollback", async () => {
  const database = application()
  const { journal, thread } = openJournal(database)
  await thread.append([NOTE])
  database.exec("BEGIN; INSERT INTO users VALUES ('cy')")
  const appended = thread.append([NOTE])
  await sleep(50)
  expect(rowsIn(database, 'frames')).toBe(1)
  database.exec('ROLLBACK')
  await appended
  await journal.close()
  expect(rowsIn(database, 'frames')).toBe(2)
  expect(namesIn(database)).toEqual(['ada', 'bo'])
})

test("a read never shows the application's uncommitted changes", async () => {
  const database = application()
  const { thread } = openJournal(database)
  await thread.append([NOTE])
  database.exec('BEGIN; DELETE FROM journal_threads')
  const head = thread.head()
  await sleep(50)
  database.exec('ROLLBACK')
  expect(await head).toEqual({ generation: 1, sequenceNumber: 1 })
})

test('awaiting the journal inside a transaction fails with advice, and leaves the transaction open', async () => {
  const database = application().exec('BEGIN')
  await expect(openJournal(database, { timeoutMs: 100 }).thread.append([NOTE])).rejects.toMatchObject({
    code: 'STORE_UNAVAILABLE',
    message: expect.stringContaining('Commit or roll back'),
  })
  expect(database.inTransaction).toBe(true)
})

test("calls wait for the application's open iterator, whose snapshot is old", async () => {
  const database = application()
  const { journal, thread, threadNamed } = openJournal(database)
  await journal.ready()
  const rows = database.prepare('SELECT name FROM users').iterate()
  rows.next()
  await openJournal(database.name).thread.append([NOTE])
  const calls = Promise.all([thread.head(), threadNamed('other').append([NOTE])])
  await sleep(50)
  rows.return!()
  expect(await calls).toMatchObject([{ sequenceNumber: 1 }, { cursor: { sequenceNumber: 1 } }])
})

test('a closed or readonly Database fails a write for good', async () => {
  const database = application()
  const { journal, thread } = openJournal(database)
  await journal.ready()
  const readOnly = openJournal(openDatabase(database.name, { readonly: true }))
  database.close()
  for (const failing of [thread, readOnly.thread]) {
    await expect(failing.append([NOTE])).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE', temporary: false })
  }
})
