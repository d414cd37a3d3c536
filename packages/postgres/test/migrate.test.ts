import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { Journal, migrate, migrationSql, postgresStore } from '@journal/postgres'
import { expect, test } from 'vitest'
import { fileDatabase, MAIN, note, ODD_POOL, poolFor, setUp, times } from './fixture.js'

const url = await fileDatabase()
const pool = (settings?) => poolFor(url, settings)

test('opening an empty database creates nothing and shows the migrate call', async () => {
  await using journal = new Journal(postgresStore(url, { schema: 'absent' }))
  await expect(journal.ready()).rejects.toMatchObject({
    code: 'SCHEMA_MISMATCH',
    message: expect.stringContaining('await migrate(url, { schema: "absent" })'),
  })
  expect((await pool().query("select from pg_namespace where nspname = 'absent'")).rowCount).toBe(0)
  await migrate(url, { schema: 'absent' })
  await journal.ready()
})

test('eight processes migrate at once', async () => {
  const code = `await (await import('${new URL('../dist/index.js', import.meta.url).href}')).migrate(process.argv[1])`
  await Promise.all(times(8, () => promisify(execFile)(process.execPath, ['--input-type=module', '-e', code, url])))
  expect((await pool().query('table journal.journal_version')).rows).toEqual([
    { version: 2, oldest_reader: 2, oldest_writer: 2 },
  ])
})

test('racing migrations succeed on a pool that defaults to serializable', async () => {
  const shared = pool({ ...ODD_POOL, max: 8 })
  for (const schema of ['race_1', 'race_2', 'race_3']) {
    await expect(Promise.all(times(8, () => migrate(shared, { schema })))).resolves.toHaveLength(8)
  }
})

test('the exported SQL prepares a database by itself, and keeps the data when run again', async () => {
  const other = pool()
  await other.query(migrationSql({ schema: 'exported' }))
  await using journal = new Journal(postgresStore(url, { schema: 'exported' }))
  await journal.thread(MAIN).append([note()])
  await other.query(migrationSql({ schema: 'exported' }))
  expect((await journal.thread(MAIN).read().toArray()).events).toMatchObject([note()])
})

test.each([
  [2, 2, 'works', 'works'],
  [2, 3, 'works', 'SCHEMA_MISMATCH'],
  [3, 3, 'SCHEMA_MISMATCH', 'SCHEMA_MISMATCH'],
])(
  'of a newer schema with the floors %i and %i, reading: %s, writing: %s',
  async (reader, writer, reading, writing) => {
    const { sql, journal, schema } = await setUp(url)
    await sql('update journal_version set version = 3, oldest_reader = $1, oldest_writer = $2', [reader, writer])
    const outcome = (work) =>
      work.then(
        () => 'works',
        ({ code }) => code,
      )
    expect(await outcome(journal(url, { readOnly: true }).thread(MAIN).head())).toBe(reading)
    expect(await outcome(journal().thread(MAIN).append([note()]))).toBe(writing)
    expect(await outcome(migrate(url, { schema }))).toBe(writing)
    await sql(migrationSql({ schema }))
    expect(await sql('select version from journal_version')).toEqual([{ version: 3 }])
  },
)

test('an open writer stops once a later upgrade has dropped its routines', async () => {
  const { sql, journal, count } = await setUp(url)
  const thread = journal().thread(MAIN)
  await thread.append([note()])
  await sql('drop routine append_one_quietly_v2, append_quietly_v2')
  await expect(thread.append([note()])).rejects.toMatchObject({ code: 'SCHEMA_MISMATCH' })
  expect(await count('frames')).toBe(1)
})

test("a schema with the application's own threads table is refused whole", async () => {
  const other = pool()
  await other.query('create schema taken; create table taken.threads (title text)')
  await expect(migrate(url, { schema: 'taken' })).rejects.toThrow('a schema of its own')
  expect((await other.query("select from pg_tables where schemaname = 'taken'")).rowCount).toBe(1)
})

test.each(['Mixed Case', 'a"b\'c\\d; --', '$body$ $body1$ $$ $1', '%I.%s', '日誌', 'x'.repeat(63)])(
  'the schema name %s stays text',
  async (name) => {
    const { journal, count } = await setUp(url, name)
    const thread = journal().thread(MAIN)
    const { cursor } = await thread.append([note()])
    await thread.replace([note('new')], { expected: cursor })
    await thread.append([note('more')])
    expect((await thread.read().toArray()).events).toMatchObject([note('new'), note('more')])
    expect(await count('frames')).toBe(2)
  },
)

test.each(['', 'x'.repeat(64), 'é'.repeat(32), 'a\0b', '\ud800', 'pg_mine', 7])(
  'the schema %j is refused',
  (schema) => {
    expect(() => postgresStore(url, { schema })).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }))
  },
)
