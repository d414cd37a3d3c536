import { execFileSync } from 'node:child_process'
import { chown, stat, writeFile } from 'node:fs/promises'
import { Journal, postgresStore } from '@journal/postgres'
import { startPostgres, waitFor } from '@journal/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { keyOf, MAIN, note, poolFor, setUp, TIMEOUT, times } from './fixture.js'

async function serverWith(settings = {}) {
  const server = await startPostgres({ settings })
  onTestFinished(() => server.stop())
  return server
}

test("on Neon's settings the default opens, and a commit waits for the storage", async () => {
  const server = await serverWith({
    fsync: 'off',
    synchronous_commit: 'local',
    synchronous_standby_names: 'walproposer',
  })
  const { journal, sql } = await setUp(server.url)
  let isAcknowledged = false
  const appended = journal()
    .thread(MAIN)
    .append([note()])
    .finally(() => (isAcknowledged = true))
  const { pid } = await waitFor(
    async () => (await sql("select pid from pg_stat_activity where wait_event = 'SyncRep'"))[0],
  )
  expect(isAcknowledged).toBe(false)
  // Ends the wait, as an answer from the storage would.
  await sql('select pg_cancel_backend($1)', [pid])
  expect((await appended).cursor.sequenceNumber).toBe(1)
})

test('under logical replication of all tables, rows can be packed, replaced, deleted and purged', async () => {
  const { journal, store, sql, count } = await setUp((await serverWith({ wal_level: 'logical' })).url)
  await sql('create publication everything for all tables')
  const [thread, opened] = [journal().thread(MAIN), await store()]
  const { cursor } = await thread.append(times(3, (index) => ({ ...note(), eventId: `${index}` })))
  const key = keyOf('main')
  const [lastFrame] = (await opened.read({ key, after: 0, through: 3, maxBytes: 1e6 }, TIMEOUT)).frames
  expect(await opened.repack({ key, generation: 1, first: 1, lastFrame, frames: [lastFrame] }, TIMEOUT)).toBe(true)
  await thread.replace([note()], { expected: cursor })
  await thread.delete()
  const { generation, revision } = (await opened.head({ key, ids: [] }, TIMEOUT)).state
  expect(await opened.purgeTombstone({ key, condition: { generation, revision } }, TIMEOUT)).toBe(true)
  expect(await count('(select log from frames union select log from packs union select log from ids) content')).toBe(0)
})

test('a certificate of an unknown authority is a lasting error, whose advice works', async () => {
  const server = await serverWith()
  const [certificate, key] = ['crt', 'key'].map((kind) => `${server.dir}/data/server.${kind}`)
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1']
  const request = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-out', certificate, '-keyout', key]
  execFileSync('openssl', [...request, ...subject], { stdio: 'ignore' })
  const { uid, gid } = await stat(`${server.dir}/data`)
  await chown(key, uid, gid)
  await writeFile(`${server.dir}/data/postgresql.auto.conf`, 'ssl = on\n')
  await server.restart()
  const { journal } = await setUp(server.url)
  const secure = `${server.url}?sslmode=verify-full`
  await expect(journal(secure).ready()).rejects.toMatchObject({
    temporary: false,
    message: expect.stringContaining('sslrootcert='),
  })
  await journal(`${secure}&sslrootcert=${certificate}`).thread(MAIN).append([note()])
})

test("Supabase's default grants in the schema public leave its API roles no right to the journal", async () => {
  const { url } = await serverWith()
  await poolFor(url).query(`create role anon; create role authenticated;
    alter default privileges in schema public grant all on tables to anon, authenticated;
    alter default privileges in schema public grant all on sequences to anon, authenticated`)
  const { count, journal } = await setUp(url, 'public')
  await journal().thread(MAIN).append([note()])
  expect(await count("pg_class, aclexplode(relacl) where grantee in ('anon'::regrole, 'authenticated'::regrole)")).toBe(
    0,
  )
})

test('an open store does not read from a primary that has become a standby', async () => {
  const server = await serverWith()
  const { schema } = await setUp(server.url)
  await using journal = new Journal(postgresStore(server.url, { schema }), { timeoutMs: 1500 })
  await journal.thread(MAIN).append([note()])
  await writeFile(`${server.dir}/data/standby.signal`, '')
  await server.restart()
  await expect(journal.thread(MAIN).read().toArray()).rejects.toThrow('Connect to the primary')
})
