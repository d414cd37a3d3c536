import pg from 'pg'
import { toEvent, toRow } from './rows.mjs'
import { Wakeups } from './wakeups.mjs'

const PAGE = 5000

const INSERT = `
  WITH head AS (
    INSERT INTO threads VALUES ($1, cardinality($2::text[]))
    ON CONFLICT (thread) DO UPDATE SET sequence = threads.sequence + excluded.sequence RETURNING sequence
  )
  INSERT INTO events (thread, sequence, id, body)
  SELECT $1, head.sequence - cardinality($2) + place, id, body
  FROM head, unnest($2, $3::text[]) WITH ORDINALITY AS added (id, body, place)`

const SELECT = `
  SELECT sequence, id, body FROM events
  WHERE thread = $1 AND sequence > $2 AND sequence <= $2 + ${PAGE} ORDER BY sequence`

export async function queryOnce(url, text) {
  const client = new pg.Client(url)
  await client.connect()
  return client.query(text).finally(() => client.end())
}

/** A pool with one connection made, and statements that are prepared under their names. */
export async function connect(url, settings) {
  const pool = new pg.Pool({ connectionString: url, ...settings })
  await pool.query('SELECT')
  const run = async (name, text, values) => (await pool.query({ name, text, values, rowMode: 'array' })).rows
  return { pool, run }
}

export function prepare({ url }) {
  return queryOnce(
    url,
    `CREATE TABLE threads (thread text PRIMARY KEY, sequence integer NOT NULL);
     CREATE TABLE events (
       thread text, sequence integer, id text NOT NULL, at timestamptz NOT NULL DEFAULT now(), body text NOT NULL,
       PRIMARY KEY (thread, sequence), UNIQUE (thread, id))`,
  )
}

/** One statement an append. It pays for NOTIFY only in the workloads that have observers. */
export async function open({ url }, { observed }) {
  const { pool, run } = await connect(url)
  const insert = observed ? `${INSERT} RETURNING pg_notify('commits', $1)` : INSERT
  const wakeups = new Wakeups()
  const listener = observed ? await pool.connect() : undefined
  await listener?.on('notification', ({ payload }) => wakeups.wake(payload)).query('LISTEN commits')

  function thread(name) {
    async function read(each, after = 0) {
      for (;;) {
        const rows = await run('select', SELECT, [name, after])
        each(rows.map((row) => toEvent(...row)))
        after += rows.length
        if (rows.length < PAGE) return after
      }
    }
    return {
      append(events) {
        const rows = events.map(toRow)
        return run('insert', insert, [name, rows.map(({ id }) => id), rows.map(({ body }) => body)])
      },
      read,
      head: async () => (await run('head', 'SELECT sequence FROM threads WHERE thread = $1', [name]))[0][0],
      observe: (each, signal) => wakeups.follow(name, read, each, signal),
    }
  }

  function close() {
    listener?.release()
    return pool.end()
  }

  return { thread, close }
}
