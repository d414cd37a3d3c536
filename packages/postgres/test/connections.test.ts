import { inspect } from 'node:util'
import { Journal, migrate, postgresStore } from '@journal/postgres'
import { waitFor } from '@journal/testkit'
import pg from 'pg'
import oldPg from 'pg-old'
import { expect, onTestFinished, test } from 'vitest'
import { fileDatabase, keyOf, MAIN, note, ODD_POOL, poolFor, setUp, TIMEOUT } from './fixture.js'

const url = await fileDatabase()
const HEAD = { key: keyOf('main'), ids: [] }

test.each([null, 'db.example', 'mysql://127.0.0.1/db', new pg.Client()])('%# is no URL or pool', (target) => {
  expect(() => postgresStore(target)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }))
})

test.each(['postgres://app:hunter2#@127.0.0.1:1/db', 'postgres://app:hunter2@127.0.0.1:99999/db'])(
  'the malformed URL %# is refused at once, without its password',
  async (malformed) => {
    const error = await migrate(malformed).catch((thrown) => thrown)
    expect(error.code).toBe('INVALID_ARGUMENT')
    expect(inspect(error)).not.toContain('hunter2')
    expect(() => postgresStore(url, { listen: malformed })).toThrow('listen must be a URL')
  },
)

test('a schema name in place of the options is refused, and null means none', async () => {
  await expect(migrate(url, 'chats')).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' })
  await expect(postgresStore(url, null).close()).resolves.toBeUndefined()
})

test.each([undefined, ''])('the missing URL %j fails at first use, by name', async (none) => {
  await using journal = new Journal(postgresStore(none))
  const missing = { code: 'INVALID_ARGUMENT', message: expect.stringContaining('DATABASE_URL') }
  await expect(journal.ready()).rejects.toMatchObject(missing)
  await expect(migrate(none)).rejects.toMatchObject(missing)
})

test('an unknown option is refused', async () => {
  expect(() => postgresStore(url, { shema: 'chats' })).toThrow('"shema"')
  await expect(migrate(url, { shema: 'chats' })).rejects.toThrow('"shema"')
})

test('a handed pool is not touched before the store is used', () => {
  const pool = poolFor(url)
  postgresStore(pool)
  expect(pool.listenerCount('error')).toBe(0)
})

test("a handed pool's parsers and settings neither break the store nor are changed by it", async () => {
  const pool = poolFor(url, { ...ODD_POOL, max: 1 })
  const journal = (await setUp(url)).journal(pool)
  const thread = journal.thread(MAIN)
  const { events } = await thread.append([note('\0 \ud800 \\ " é 🙂'), { ...note(), eventId: 'a\\"{b,}' }])
  expect((await thread.append([{ ...note(), eventId: 'a\\"{b,}' }])).duplicates).toBe(1)
  expect((await thread.read().toArray()).events).toEqual(events)
  expect(await journal.threads({ sessionId: 's' }).toArray()).toHaveLength(1)
  await journal.close()
  const changed = "select from pg_settings where source = 'session' union all select from pg_prepared_statements"
  expect((await pool.query(changed)).rowCount).toBe(0)
  expect(pool.listenerCount('error')).toBe(0)
  expect(pg.types.getTypeParser(20)('1')).toBe('1')
})

test.each([
  ["today's", pg],
  ['an older', oldPg],
])('nothing is written in a transaction that was left open on a pool of %s pg', async (_, { Pool }) => {
  const pool = new Pool({ connectionString: url, max: 1 })
  onTestFinished(() => pool.end())
  const { journal, schema } = await setUp(url)
  const thread = journal(pool, { timeoutMs: 2000 }).thread(MAIN)
  await pool.query('begin')
  await expect(thread.append([note()])).rejects.toThrow('open transaction')
  await pool.query('rollback')
  await thread.append([note()])
  await pool.query('begin')
  await expect(thread.append([note()])).rejects.toThrow('open transaction')
  expect((await pool.query(`select from ${schema}.frames`)).rowCount).toBe(1)
  await pool.query('rollback')
})

test.each(['its own', 'a handed'])('killing idle and borrowed connections of %s pool loses nothing', async (kind) => {
  const { journal, sql, connect, count, schema } = await setUp(url)
  const named = `${url}?application_name=${schema}`
  const thread = journal(kind === 'its own' ? named : poolFor(named)).thread(MAIN)
  const ours = `pg_stat_activity where application_name = '${schema}'`
  const kill = async (which) => (await sql(`select pg_terminate_backend(pid) from ${ours} and ${which}`)).length
  await thread.append([note()])
  await waitFor(() => kill("state = 'idle'"))
  const rival = await connect()
  await rival('begin; select from threads for update')
  const appended = thread.append([note()])
  await waitFor(() => kill("wait_event_type = 'Lock'"))
  await rival('commit')
  expect((await appended).cursor.sequenceNumber).toBe(2)
  expect(await count('frames')).toBe(2)
})

test("an append that outlives the pool's query_timeout and still commits is stored once", async () => {
  const { journal, sql, count } = await setUp(url)
  const thread = journal(poolFor(url, { query_timeout: 1000 })).thread(MAIN)
  await thread.append([note()])
  await sql(`create sequence delays;
    create function delay() returns trigger language plpgsql set search_path from current as $$
      begin if nextval('delays') = 1 then perform pg_sleep(1.5); end if; return null; end $$;
    create constraint trigger delay after insert on frames initially deferred for each row execute function delay()`)
  expect((await thread.append([note()])).cursor.sequenceNumber).toBe(2)
  expect(await count('frames')).toBe(2)
})

test('a commit that the server rolls back is not acknowledged', async () => {
  const { journal, sql, count } = await setUp(url)
  await sql(`create function veto() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
    create constraint trigger veto after insert on frames initially deferred for each row execute function veto()`)
  const appended = journal().thread(MAIN).append([note()])
  await expect(appended).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE', temporary: false })
  expect(await count('threads')).toBe(0)
})

test.each(['program_limit_exceeded', 'lock_not_available', 'insufficient_privilege'])(
  'the error %s after a commit, while notifying, is not taken for a rollback',
  async (condition) => {
    const { journal, store, sql, count } = await setUp(url)
    await (await store()).watch(keyOf('main'), () => {})
    const thread = journal().thread(MAIN)
    await thread.append([note()])
    await sql(`create or replace function announce_v2(listens_first boolean, payload text) returns boolean
      language plpgsql as $$ begin raise ${condition}; end $$`)
    expect((await thread.append([note()])).cursor.sequenceNumber).toBe(2)
    expect(await count('frames')).toBe(2)
  },
)

test('a connection that goes silent is destroyed, not given back to the pool', async () => {
  const { store, proxy } = await setUp(url)
  const link = await proxy()
  const pool = poolFor(link.url, { max: 1 })
  const opened = await store(pool)
  link.blackHole()
  await expect(opened.head(HEAD, 200)).rejects.toThrow('no answer')
  expect(pool.totalCount).toBe(0)
  link.heal()
  expect((await opened.head(HEAD, TIMEOUT)).state.sequence).toBe(0)
})

test('closing does not wait for a silent server, and fails the calls that do', async () => {
  const { store, proxy } = await setUp(url)
  const link = await proxy()
  const opened = await store(link.url)
  await opened.watch(keyOf('main'), () => {})
  link.blackHole()
  const calls = Promise.allSettled([1, 2].map(async () => opened.list({ liveOnly: true, limit: 1 }, 600_000)))
  await opened.close()
  expect(await calls).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }])
})

test('a call that got no connection in time is never sent', async () => {
  const { journal, count } = await setUp(url)
  const pool = poolFor(url, { max: 1 })
  const thread = journal(pool, { timeoutMs: 2000 }).thread(MAIN)
  await thread.append([note()])
  const hog = await pool.connect()
  await expect(thread.append([note()])).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' })
  hog.release()
  await pool.query('select')
  expect(await count('frames')).toBe(1)
})
