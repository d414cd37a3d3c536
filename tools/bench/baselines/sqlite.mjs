import Database from 'better-sqlite3'
import { toEvent, toRow } from './rows.mjs'
import { Wakeups } from './wakeups.mjs'

const PAGE = 1000
const POLL_MS = 5

export function connect({ path }) {
  const database = new Database(path)
  database.pragma('journal_mode = WAL')
  database.pragma('synchronous = FULL')
  return database
}

export function prepare(place) {
  connect(place)
    .exec(`CREATE TABLE events (
      thread TEXT, sequence INTEGER, id TEXT NOT NULL, at INTEGER NOT NULL, body TEXT NOT NULL,
      PRIMARY KEY (thread, sequence), UNIQUE (thread, id))`)
    .close()
}

/** One transaction an append. Observers are woken directly, and by polling for the commits of other processes. */
export function open(place) {
  const database = connect(place)
  const last = database.prepare('SELECT coalesce(max(sequence), 0) FROM events WHERE thread = ?').pluck()
  const insert = database.prepare('INSERT INTO events VALUES (?, ?, ?, ?, ?)')
  const page = database
    .prepare(`SELECT sequence, id, body FROM events WHERE thread = ? AND sequence > ? ORDER BY sequence LIMIT ${PAGE}`)
    .raw()
  const commit = database.transaction((name, rows) => {
    let sequence = last.get(name)
    for (const { id, body } of rows) insert.run(name, ++sequence, id, Date.now(), body)
  })

  const wakeups = new Wakeups()
  const dataVersion = database.prepare('PRAGMA data_version').pluck()
  let seenVersion
  function poll() {
    const version = dataVersion.get()
    if (version !== seenVersion) wakeups.wake('commit')
    seenVersion = version
  }
  let observers = 0
  let timer
  async function observe(read, each, signal) {
    if (observers++ === 0) timer = setInterval(poll, POLL_MS)
    await wakeups.follow('commit', read, each, signal)
    if (--observers === 0) clearInterval(timer)
  }

  function thread(name) {
    async function read(each, after = 0) {
      for (;;) {
        const rows = page.all(name, after)
        each(rows.map((row) => toEvent(...row)))
        after += rows.length
        if (rows.length < PAGE) return after
      }
    }
    return {
      async append(events) {
        commit.immediate(name, events.map(toRow))
        wakeups.wake('commit')
      },
      read,
      head: async () => last.get(name),
      observe: (each, signal) => observe(read, each, signal),
    }
  }

  return { thread, close: () => database.close(), pipelines: true }
}
