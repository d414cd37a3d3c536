import { importPeer } from '../../../harness/peers.js'
import type { Driver, Event, Log } from '../log.js'

interface EventStore {
  appendToStream(name: string, events: object[]): Promise<unknown>
  readStream(name: string, options?: object): Promise<{ events: { data: Event }[]; currentStreamVersion: bigint }>
  streamExists(name: string): Promise<boolean>
  schema: { migrate(): Promise<unknown> }
  close(): Promise<void>
}
interface Emmett {
  getPostgreSQLEventStore(url: string, options?: object): EventStore
  getSQLiteEventStore(options: object): EventStore
  sqliteConnection(options: object): Record<'query' | 'command', (sql: string) => Promise<unknown>> & { close(): void }
}

function logOf(store: EventStore, name: string): Log<bigint> {
  const wrap = (data: Event) => ({ type: data.type, data })
  return {
    append: (events) => store.appendToStream(name, events.map(wrap)),
    async read(each, after) {
      const { events } = await store.readStream(name, after === undefined ? undefined : { from: after + 1n })
      each(events.map(({ data }) => data))
    },
    head: async () => (await store.readStream(name)).currentStreamVersion,
  }
}

const onPostgres = () => importPeer<Emmett>('@event-driven-io/emmett-postgresql')

export const postgres: Driver = {
  async prepare({ url }) {
    const store = (await onPostgres()).getPostgreSQLEventStore(url)
    await store.schema.migrate()
    await store.close()
  },

  async open({ url }) {
    const store = (await onPostgres()).getPostgreSQLEventStore(url, { schema: { autoMigration: 'None' } })
    await store.streamExists('connect')
    return { thread: (name) => logOf(store, name), close: () => store.close() }
  },
}

/** One long-lived connection; by default it opens one for each call. */
export const sqlite: Driver = {
  async open({ path: fileName }) {
    const emmett = await importPeer<Emmett>('@event-driven-io/emmett-sqlite')
    const connection = emmett.sqliteConnection({ fileName })
    await connection.query('PRAGMA journal_mode = WAL')
    await connection.command('PRAGMA synchronous = FULL')
    const store = emmett.getSQLiteEventStore({ fileName, connectionOptions: { singleton: true, connection } })
    await store.schema.migrate()
    // Overlapping appends on one connection would share a transaction, and be acknowledged before it commits.
    let previous: Promise<unknown> = Promise.resolve()
    function thread(name: string): Log {
      const log = logOf(store, name)
      return { ...log, append: (events) => (previous = previous.then(() => log.append(events))) }
    }
    return { thread, close: () => connection.close() }
  },
}
