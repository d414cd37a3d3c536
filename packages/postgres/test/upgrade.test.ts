import { readFile } from 'node:fs/promises'
import { Journal, migrate, migrationSql, postgresStore } from '@journal/postgres'
import { usePostgres, waitFor } from '@journal/testkit'
import pg from 'pg'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { note, TIMEOUT, times } from './fixture.js'

const server = await usePostgres()
afterAll(() => server.stop())
const sample = new URL('../../../tools/system-tests/samples/0.0.0/postgres/dump.sql', import.meta.url)
const dump = await readFile(sample, 'utf8')
const CHAT = { namespace: '', sessionId: 'support', threadId: 'main' }
const OLD_APPEND = "select journal.append_one(true, '\tsupport\tmain', 1, null, null, 1, 1, $1, 'old')"

async function version1() {
  const url = await server.createDatabase()
  const connect = async () => {
    const client = new pg.Client(url).on('error', () => {})
    await client.connect()
    onTestFinished(() => client.end())
    return async (text, values?) => (await client.query(text, values)).rows
  }
  const sql = await connect()
  await sql(dump)
  const open = async () => {
    const store = postgresStore(url)
    onTestFinished(() => store.close())
    await store.open(TIMEOUT)
    return store
  }
  const waiting = () => waitFor(async () => (await sql('select pid from pg_locks where not granted'))[0])
  return { url, sql, connect, open, waiting }
}

const oldFrames = (sql) =>
  sql(`select place::int as first, events::int as count, content as text
    from journal.read(array['\tsupport\tmain'], '{0}', '{1000}', '{10000000}', 10000000) where place is not null`)
const framesOf = async (store) =>
  (await store.read({ key: CHAT, after: 0, through: 1000, maxBytes: 1e7 }, TIMEOUT)).frames

test.each([true, false])(
  'version 1 is left as it is by a store with readOnly %s, which says to migrate',
  async (readOnly) => {
    const { url, sql } = await version1()
    await using journal = new Journal(postgresStore(url, { readOnly }))
    await expect(journal.ready()).rejects.toThrow('await migrate(url)')
    expect(await sql('table journal.journal_version')).toEqual([{ version: 1 }])
  },
)

test('racing upgrades keep every frame, and give threads their times', async () => {
  const { url, sql, open } = await version1()
  const frames = await oldFrames(sql)
  await Promise.all(times(4, () => migrate(url)))
  const store = await open()
  expect(await framesOf(store)).toEqual(frames)
  expect((await store.head({ key: CHAT, ids: [] }, TIMEOUT)).state.last).toEqual({
    fingerprint: 0,
    time: 1798874472127,
  })
  const listed = async (by) =>
    (await store.listByTime({ namespace: '', sessionId: 'support', by, limit: 9 }, TIMEOUT)).map(
      ({ key, time }) => `${key.threadId}@${time % 1000}`,
    )
  expect(await listed('created')).toEqual(['compacted@132', '@131', 'main@116'])
  expect(await listed('active')).toEqual(['compacted@138', '@131', 'main@127'])
})

test('a damaged header does not stop the upgrade', async () => {
  const { url, sql, open } = await version1()
  await sql(`update journal.threads set header = '{"format":1,"createdAt":99999999999999999999999'`)
  await migrate(url)
  expect(await framesOf(await open())).not.toEqual([])
})

test('an upgrade that is killed halfway leaves version 1 working, and can be run again', async () => {
  const { url, sql, connect, open, waiting } = await version1()
  const rival = await connect()
  // The upgrade changes this table last.
  await rival('begin; lock journal.journal_version in access share mode')
  const killed = expect(migrate(url)).rejects.toMatchObject({ temporary: true })
  await sql('select pg_terminate_backend($1)', [(await waiting()).pid])
  await killed
  await rival('commit')
  await sql(OLD_APPEND, ['after the kill'])
  const frames = await oldFrames(sql)
  await migrate(url)
  expect(await framesOf(await open())).toEqual(frames)
})

test('an old write is kept if it holds its locks first, and fails if it has begun but waits', async () => {
  const { sql, connect, open, waiting } = await version1()
  const [early, late, upgrader] = [await connect(), await connect(), await connect()]
  await late(OLD_APPEND, ['prepares its plans'])
  await sql("alter function journal.append_one set lock_timeout = '30s'")
  await early('begin')
  await early(OLD_APPEND, ['early'])
  const frames = await oldFrames(early)
  const upgraded = upgrader(migrationSql())
  await waiting()
  const refused = expect(late(OLD_APPEND, ['late'])).rejects.toMatchObject({ code: '42P01' })
  await waitFor(async () => (await sql('select from pg_locks where not granted')).length >= 2)
  await early('commit')
  await Promise.all([upgraded, refused])
  expect(await framesOf(await open())).toEqual(frames)
  const old = "select proname from pg_proc where pronamespace = 'journal'::regnamespace and proname !~ '_v2$'"
  expect(await sql(old)).toEqual([])
})

test('roles keep their rights through the upgrade, and gain none', async () => {
  const { url, sql } = await version1()
  const [writer, reader] = ['writer', 'reader'].map((role) => `${new URL(url).pathname.slice(1)}_${role}`)
  await sql(`create role ${writer}; create role ${reader};
    alter default privileges revoke execute on functions from public;
    revoke execute on all functions in schema journal from public;
    grant execute on all functions in schema journal to ${writer}, ${reader};
    grant usage on schema journal to ${writer}, ${reader};
    grant select on all tables in schema journal to ${writer}, ${reader};
    grant insert, update, delete on all tables in schema journal to ${writer};
    grant usage on all sequences in schema journal to ${writer}`)
  onTestFinished(async () => {
    await sql(`drop owned by ${writer}, ${reader}; drop role ${writer}, ${reader}`)
  })
  await migrate(url)
  const as = (role) => new Journal(postgresStore(`${url}?options=-c role=${role}`))
  await using writing = as(writer)
  await using reading = as(reader)
  const chat = { sessionId: 'support', threadId: 'main' }
  await writing.thread(chat).append([{ ...note(), eventId: 'new' }])
  expect((await reading.thread(chat).read().toArray()).events).toHaveLength(6)
  await expect(reading.thread(chat).append([note()])).rejects.toThrow('Grant')
  await writing.thread(chat).delete()
})
