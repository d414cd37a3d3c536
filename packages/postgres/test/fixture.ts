import { randomUUID } from 'node:crypto'
import { conformance } from '@journal/conformance'
import { Journal, migrate, postgresStore } from '@journal/postgres'
import { startProxy, usePostgres } from '@journal/testkit'
import pg from 'pg'
import { afterAll, onTestFinished } from 'vitest'

export const TIMEOUT = 30_000
export const MAIN = { sessionId: 's', threadId: 'main' }
export const note = (text = 'hello') => ({ type: 'NOTE', text })
export const times = (length, make) => Array.from({ length }, (_, index) => make(index))
export const keyOf = (threadId) => ({ namespace: '', sessionId: 's', threadId })
export const frame = (text, ids = [text]) => ({ count: 1, text, ids })
export const appendOf = (threadId, frames, more: { time?: number } = {}) => ({
  key: keyOf(threadId),
  condition: { generation: 1 },
  frames,
  time: 1,
  last: frames.length > 0 ? { fingerprint: 7, time: more.time ?? 1 } : undefined,
  ...more,
})

/** The call that adds one frame to thread `threadId`, for a test that holds the transaction itself. */
export const appendSql = (threadId, id = 'null', time = '1') =>
  `append_one_v2('full', '\ts\t${threadId}', 1, null, null, null, null, ${time}, 7, ${time}, 1, ${id}, 'by hand')`

const newSchema = () => `test_${randomUUID().replaceAll('-', '')}`

/** An empty database for one test file. */
export async function fileDatabase() {
  const server = await usePostgres()
  afterAll(() => server.stop())
  return server.createDatabase()
}

export function poolFor(url, settings = {}) {
  const pool = new pg.Pool({ connectionString: url, ...settings })
  onTestFinished(() => pool.end())
  return pool
}

/** A migrated schema of one test's own, and ways to reach it that end with the test. */
export async function setUp(url, schema = newSchema()) {
  await migrate(url, { schema })
  const connect = async () => {
    const client = new pg.Client({ connectionString: url }).on('error', () => {})
    await client.connect()
    onTestFinished(() => client.end())
    await client.query(`set search_path = ${pg.escapeIdentifier(schema)}`)
    return async (text, values?) => (await client.query(text, values)).rows
  }
  const sql = await connect()
  return {
    schema,
    sql,
    connect,
    count: async (from) => Number((await sql(`select count(*) from ${from}`))[0].count),
    journal: (target = url, { timeoutMs = TIMEOUT, ...options } = {}) => {
      const journal = new Journal(postgresStore(target, { schema, ...options }), { timeoutMs })
      onTestFinished(() => journal.close())
      return journal
    },
    store: async (target = url, options = {}) => {
      const store = postgresStore(target, { schema, ...options })
      onTestFinished(() => store.close())
      await store.open(TIMEOUT)
      return store
    },
    proxy: async () => {
      const proxy = await startProxy(url)
      onTestFinished(() => proxy.stop())
      return proxy
    },
  }
}

/** The conformance cases, each in a schema of its own. */
export function casesFor(target) {
  return conformance(async () => {
    const schema = newSchema()
    await migrate(target, { schema })
    return { open: () => postgresStore(target, { schema }), dispose() {} }
  })
}

/** Settings that an application may have chosen for its own queries. */
export const ODD_POOL = {
  max: 2,
  binary: true,
  types: { getTypeParser: () => () => 'parsed by the application' },
  options: '-c default_transaction_isolation=serializable -c search_path=nowhere -c standard_conforming_strings=off',
}
