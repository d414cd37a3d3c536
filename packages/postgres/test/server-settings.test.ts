import { writeFile } from 'node:fs/promises'
import { inspect } from 'node:util'
import { Journal, migrate, postgresStore } from '@journal/postgres'
import { startPostgres, waitFor } from '@journal/testkit'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { keyOf, MAIN, note, poolFor, setUp } from './fixture.js'

const server = await startPostgres({ settings: { synchronous_commit: 'off' } })
afterAll(() => server.stop())
const { url } = server
const logins = ['host all guarded 127.0.0.1/32 scram-sha-256', 'host all all 127.0.0.1/32 trust']
await writeFile(`${server.dir}/data/pg_hba.conf`, `${logins.join('\n')}\n`)
await server.restart()
const as = (username, password = '') => Object.assign(new URL(url), { username, password }).href

async function writeEveryWay(journal) {
  const thread = journal.thread(MAIN)
  await thread.append([note()])
  const { cursor } = await thread.append([note()])
  await thread.replace([note()], { expected: cursor })
  await thread.delete()
}

test.each([
  ['off', 'full', 'on'],
  ['remote_apply', 'full', 'remote_apply'],
  ['off', 'trusted', 'on'],
  ['on', 'relaxed', 'off'],
])('with synchronous_commit %s and durability %s, every write commits as %s', async (level, durability, expected) => {
  const { sql, journal, schema } = await setUp(url)
  // A deferred trigger sees the setting that the commit itself will use.
  const record = 'initially deferred for each row execute function record_level()'
  await sql(`create table levels (level text);
    create function record_level() returns trigger language plpgsql as $$
      begin insert into ${schema}.levels values (current_setting('synchronous_commit')); return null; end $$;
    create constraint trigger record after update on threads ${record};
    create constraint trigger record after insert on frames ${record}`)
  const pool = poolFor(url, { max: 1, options: `-c synchronous_commit=${level}` })
  await writeEveryWay(journal(pool, { durability }))
  expect(await sql('select distinct level from levels')).toEqual([{ level: expected }])
  expect((await pool.query('show synchronous_commit')).rows).toEqual([{ synchronous_commit: level }])
})

test('fsync = off is refused, also by a store that is open already, unless it is trusted or relaxed', async () => {
  const { sql, journal } = await setUp(url)
  const early = journal().thread(MAIN)
  await early.append([note()])
  const setFsync = async (value) => {
    await sql(`alter system set fsync = ${value}`)
    await sql('select pg_reload_conf()')
    await waitFor(async () => (await sql('show fsync'))[0].fsync === value)
  }
  await setFsync('off')
  onTestFinished(() => setFsync('on'))
  const unsafe = { code: 'UNSAFE_STORE', message: expect.stringMatching(/fsync = on.*trusted.*relaxed/) }
  await expect(journal().ready()).rejects.toMatchObject(unsafe)
  await expect(early.append([note()])).rejects.toMatchObject(unsafe)
  await journal(url, { durability: 'relaxed' }).thread(MAIN).append([note()])
  await journal(url, { durability: 'trusted' }).thread(MAIN).append([note()])
  expect((await journal(url, { readOnly: true }).thread(MAIN).head()).sequenceNumber).toBe(3)
})

test('a database whose encoding cannot hold all text is refused', async () => {
  await poolFor(url).query("create database latin template template0 encoding 'LATIN1' locale 'C'")
  const { journal } = await setUp(new URL('/latin', url).href)
  await expect(journal().ready()).rejects.toThrow("ENCODING 'UTF8'")
})

test('a role needs only the documented grants, and one that may only select can read and observe', async () => {
  const { sql, journal, store, schema } = await setUp(url)
  await sql(`create role writer login; create role reader login;
    grant usage on schema ${schema} to writer, reader;
    grant select on all tables in schema ${schema} to writer, reader;
    grant insert, update, delete on all tables in schema ${schema} to writer;
    grant usage on all sequences in schema ${schema} to writer`)
  await writeEveryWay(journal(as('writer')))
  await migrate(as('reader'), { schema })
  const reader = await store(as('reader'), { readOnly: true })
  expect(await reader.watch(keyOf('main'), () => {})).toBeTypeOf('function')
  expect(await journal(as('reader'), { readOnly: true }).thread(MAIN).head()).toMatchObject({ generation: 3 })
  await expect(journal(as('reader')).thread(MAIN).append([note()])).rejects.toMatchObject({
    code: 'STORE_UNAVAILABLE',
    temporary: false,
    message: expect.stringContaining('Grant'),
  })
})

test.each([
  ['an unknown role', as('nobody', 'hunter2')],
  ['a wrong password', as('guarded', 'hunter2')],
  ['a missing password', as('guarded')],
  ['a server without TLS', `${as('guarded', 'hunter2')}?sslmode=verify-full`],
])('the error for %s is final, and shows no password', async (_, target) => {
  await using journal = new Journal(postgresStore(target))
  const error = await journal.ready().catch((failure) => failure)
  expect(error).toMatchObject({ code: 'STORE_UNAVAILABLE', temporary: false })
  expect(inspect(error, { depth: 10, showHidden: true })).not.toContain('hunter2')
})

test('a standby is refused for writing, and is read with polling when readOnly', async () => {
  const standby = await startPostgres()
  onTestFinished(() => standby.stop())
  const { journal, store } = await setUp(standby.url)
  await journal().thread(MAIN).append([note()])
  await writeFile(`${standby.dir}/data/standby.signal`, '')
  await standby.restart()
  await expect(journal().ready()).rejects.toThrow('Connect to the primary')
  expect((await journal(standby.url, { readOnly: true }).thread(MAIN).head()).sequenceNumber).toBe(1)
  expect(await (await store(standby.url, { readOnly: true })).watch(keyOf('main'), () => {})).toBeUndefined()
})
