import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { sqliteStore } from '@journal/sqlite'
import { expect, test } from 'vitest'
import {
  NOTE,
  openDatabase,
  openJournal,
  spyOnConnection,
  startWorker,
  temporaryPath,
  writtenFile,
} from './fixtures.js'

test('nothing is created before the first use', async () => {
  const path = temporaryPath()
  await openJournal(path).journal.close()
  expect(existsSync(path)).toBe(false)
})

test.each([
  ['full', { synchronous: 2, fullfsync: 1 }],
  ['relaxed', { synchronous: 1, fullfsync: 0 }],
])('%s durability still holds after a write, in WAL mode and with no sleeping', async (durability, expected) => {
  const connection = spyOnConnection()
  await openJournal(temporaryPath(), { durability }).thread.append([NOTE])
  for (const [name, value] of Object.entries({ ...expected, journal_mode: 'wal', busy_timeout: 0 })) {
    expect(connection().pragma(name, { simple: true }), name).toBe(value)
  }
})

test('a database that is no file is refused unless durability is relaxed', async () => {
  for (const source of [':memory:', openDatabase(':memory:'), openDatabase('')]) {
    await expect(openJournal(source).journal.ready()).rejects.toMatchObject({ code: 'UNSAFE_STORE' })
    const { thread } = openJournal(source, { durability: 'relaxed' })
    await thread.append([NOTE])
    expect((await thread.read().toArray()).events).toMatchObject([NOTE])
  }
})

test.each(['3.51.2', '3.9.0'])('SQLite %s, which can corrupt its write-ahead log, is refused', async (version) => {
  const database = openDatabase(temporaryPath()).function('sqlite_version', () => version)
  await expect(openJournal(database).journal.ready()).rejects.toMatchObject({
    code: 'UNSAFE_STORE',
    message: expect.stringContaining('12.8.0'),
  })
})

test('a trusted store takes an older SQLite, and still syncs', async () => {
  const database = openDatabase(temporaryPath()).function('sqlite_version', () => '3.50.7')
  await openJournal(database, { durability: 'trusted' }).thread.append([NOTE])
  expect(database.pragma('fullfsync', { simple: true })).toBe(1)
})

test('a UTF-16 database is refused', async () => {
  const database = openDatabase(temporaryPath()).exec("PRAGMA encoding = 'UTF-16'; CREATE TABLE users (name)")
  await expect(openJournal(database).journal.ready()).rejects.toMatchObject({ code: 'UNSAFE_STORE' })
})

test('opening a current schema needs no write lock', async () => {
  const path = await writtenFile()
  openDatabase(path).exec('BEGIN IMMEDIATE')
  expect(await openJournal(path).thread.head()).toEqual({ generation: 1, sequenceNumber: 1 })
})

test('a path that cannot hold a database is named, and what is there is kept', async () => {
  const text = temporaryPath()
  writeFileSync(text, 'a diary, and no database')
  for (const path of [text, dirname(text), join(dirname(text), 'missing', 'journal.db')]) {
    await expect(openJournal(path).thread.append([NOTE])).rejects.toMatchObject({
      code: 'STORE_UNAVAILABLE',
      temporary: false,
      message: expect.stringContaining(path),
    })
  }
  expect(readFileSync(text, 'utf8')).toBe('a diary, and no database')
})

test.each([[null], [''], ['a.db '], ['a\0.db'], [{}]])('%j is no database', (source: any) => {
  expect(() => sqliteStore(source)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }))
})

test('a missing path fails at first use, by name', async () => {
  await expect(openJournal(undefined).journal.ready()).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: expect.stringContaining('undefined as its path'),
  })
})

test.each(['', 'A', '1a', 'a b', 'a;--', 'sqlite_'])('%j is no prefix', (prefix) => {
  expect(() => sqliteStore('a.db', { prefix })).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }))
})

test('readOnly creates no database and no table', async () => {
  const path = temporaryPath()
  const { journal } = openJournal(path, { readOnly: true })
  await expect(journal.ready()).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' })
  expect(existsSync(path)).toBe(false)
  const database = openDatabase(path).exec('CREATE TABLE users (name)')
  await expect(journal.ready()).rejects.toThrow('holds no journal')
  expect(database.prepare('SELECT name FROM sqlite_schema').pluck().all()).toEqual(['users'])
})

test('readOnly leaves the file and its directory as they were', async () => {
  const path = await writtenFile()
  const before = readFileSync(path)
  const { journal, thread } = openJournal(path, { readOnly: true })
  expect((await thread.read().toArray()).events).toMatchObject([NOTE])
  await journal.close()
  expect(readdirSync(dirname(path))).toEqual(['journal.db'])
  expect(readFileSync(path).equals(before)).toBe(true)
})

test("readOnly reads a killed writer's log without folding it into the file", async () => {
  const path = temporaryPath()
  const { child, next, exited } = startWorker('hammer', path)
  child.stdin.write('go')
  await next()
  await next()
  child.kill('SIGKILL')
  await exited
  const before = readFileSync(path)
  const { journal, thread } = openJournal(path, { readOnly: true })
  expect((await thread.head()).sequenceNumber).toBeGreaterThanOrEqual(50)
  await journal.close()
  expect(readFileSync(path).equals(before)).toBe(true)
})

test('an idle store does not keep its process alive', async () => {
  expect(await startWorker('appendWithoutClosing', temporaryPath()).exited).toBe(0)
})

test('null stands for no options', () => {
  expect(sqliteStore('unopened.db', null)).toHaveProperty('append')
})

test('an unknown option is refused by name', () => {
  expect(() => sqliteStore('unopened.db', { readonly: true } as any)).toThrow('"readonly"')
})
