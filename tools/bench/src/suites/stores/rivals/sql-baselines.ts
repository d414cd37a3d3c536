// No peer on SQLite or Postgres has observers. These are as usually written: each rereads whenever it is woken.
import { EventEmitter } from 'node:events'
import Database from 'better-sqlite3'
import pg from 'pg'
import { type Place, queryOnce } from '../../../harness/backend.js'
import type { Driver, Each, Log } from '../log.js'
import { type Row, stamped, toRow } from './rows.js'

const POLL_MS = 5
const SCHEMA = `CREATE TABLE events (
  thread text, sequence integer, id text NOT NULL, at bigint NOT NULL, body text NOT NULL,
  PRIMARY KEY (thread, sequence), UNIQUE (thread, id))`

const commits = new EventEmitter().setMaxListeners(0)

export function openSqlite({ path }: Place): Database.Database {
  return new Database(path).exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL')
}

/** A pool with one connection made, and statements that are prepared under their names. */
export async function openPostgres(connectionString: string, options?: string) {
  const pool = new pg.Pool({ connectionString, options })
  await pool.query('SELECT')
  const run = async <Values extends unknown[]>(name: string, text: string, values: unknown[]) =>
    (await pool.query<Values>({ name, text, values, rowMode: 'array' })).rows
  return { pool, run }
}

/** The observing workloads append one event at a time. */
function logOf(insert: (values: unknown[]) => unknown, select: (after: number) => Row[] | Promise<Row[]>): Log<number> {
  let head = 0
  async function read(each: Each, after = 0): Promise<number> {
    const rows = await select(after)
    each(rows.map(([sequence, id, body]) => stamped(JSON.parse(body), sequence, id)))
    return after + rows.length
  }
  async function observe(each: Each, signal: AbortSignal): Promise<void> {
    let isStale = true
    let resume = () => {}
    const wake = () => ((isStale = true), resume())
    commits.on('commit', wake)
    signal.addEventListener('abort', wake)
    for (let position = 0; !signal.aborted; ) {
      isStale = false
      position = await read(each, position)
      if (!isStale) await new Promise<void>((resolve) => (resume = resolve))
    }
    commits.off('commit', wake)
  }
  async function append([event]: Parameters<Log['append']>[0]): Promise<unknown> {
    const { id, body } = toRow(event!)
    return insert([++head, id, Date.now(), body])
  }
  return { append, read, observe }
}

/** Observers are woken directly, and by polling for the commits of other processes. */
export const sqlite: Driver = {
  prepare: async (place) => openSqlite(place).exec(SCHEMA).close(),

  async open(place) {
    const database = openSqlite(place)
    const insert = database.prepare('INSERT INTO events VALUES (?, ?, ?, ?, ?)')
    const select = database
      .prepare<[string, number], Row>(
        'SELECT sequence, id, body FROM events WHERE thread = ? AND sequence > ? ORDER BY 1',
      )
      .raw()
    const version = database.prepare('PRAGMA data_version').pluck()
    let seen: unknown
    const timer = setInterval(() => seen !== (seen = version.get()) && commits.emit('commit'), POLL_MS)
    const thread = (name: string) =>
      logOf(
        (values) => (insert.run(name, ...values), commits.emit('commit')),
        (after) => select.all(name, after),
      )
    return { thread, close: () => (clearInterval(timer), database.close()) }
  },
}

export const postgres: Driver = {
  prepare: ({ url }) => queryOnce(url, SCHEMA),

  async open({ url }) {
    const { pool, run } = await openPostgres(url)
    const listener = await pool.connect()
    await listener.on('notification', () => commits.emit('commit')).query('LISTEN commits')
    const insert = `INSERT INTO events VALUES ($1, $2, $3, $4, $5) RETURNING pg_notify('commits', $1)`
    const select = 'SELECT sequence, id, body FROM events WHERE thread = $1 AND sequence > $2 ORDER BY 1'
    const thread = (name: string) =>
      logOf(
        (values) => run('insert', insert, [name, ...values]),
        (after) => run<Row>('select', select, [name, after]),
      )
    return { thread, close: () => (listener.release(), pool.end()) }
  },
}
