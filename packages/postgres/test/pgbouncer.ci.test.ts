import { migrate } from '@journal/postgres'
import { startPgBouncer, startPostgres, waitFor } from '@journal/testkit'
import { afterAll, describe, expect, test, vi } from 'vitest'
import { casesFor, keyOf, MAIN, note, setUp, times } from './fixture.js'

const server = await startPostgres()
const bouncer = await startPgBouncer(server)
afterAll(async () => {
  await bouncer.stop()
  await server.stop()
})
const direct = await server.createDatabase()
const pooled = Object.assign(new URL(direct), { port: bouncer.port }).href

describe('through PgBouncer in transaction mode', () => {
  for (const { name, run } of casesFor(pooled)) test(name, run)

  test('watch says that notifications cannot work, and no pooled session keeps anything', async () => {
    const { store, journal, count } = await setUp(direct)
    await journal(pooled).thread(MAIN).append([note()])
    expect(await (await store(pooled)).watch(keyOf('main'), () => {})).toBeUndefined()
    expect(await count("pg_locks where locktype = 'advisory' and mode = 'ShareLock'")).toBe(0)
  })

  test('a direct listener hears writes that go through the pooler', async () => {
    const { store, journal } = await setUp(direct)
    const wake = vi.fn()
    const watching = await store(pooled, { listen: direct })
    expect(await watching.watch(keyOf('main'), wake)).toBeTypeOf('function')
    await journal(pooled).thread(MAIN).append([note()])
    await waitFor(() => wake.mock.calls.length > 0)
  })

  test('eight migrations at once all succeed', async () => {
    const url = await bouncer.createDatabase()
    await expect(Promise.all(times(8, () => migrate(url)))).resolves.toHaveLength(8)
  })
})
