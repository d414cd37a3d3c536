import { getSQLiteEventStore, sqliteConnection } from '@event-driven-io/emmett-sqlite'
import { emmettThread } from './emmett.mjs'

/** One long-lived connection; by default it opens one for each call. */
export async function open({ path: fileName }) {
  const connection = sqliteConnection({ fileName })
  await connection.query('PRAGMA journal_mode = WAL')
  await connection.command('PRAGMA synchronous = FULL')
  const store = getSQLiteEventStore({ fileName, connectionOptions: { singleton: true, connection } })
  await store.schema.migrate()

  // Overlapping appends on one connection would share a transaction, and be acknowledged before it commits.
  let previous = Promise.resolve()
  function thread(name) {
    const log = emmettThread(store, name)
    return { ...log, append: (events) => (previous = previous.then(() => log.append(events))) }
  }

  return { thread, close: () => connection.close() }
}
