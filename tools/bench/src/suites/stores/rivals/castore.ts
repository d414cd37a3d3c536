import { requirePeer } from '../../../harness/peers.js'
import type { Driver, Event, Log } from '../log.js'

interface Adapter {
  pushEvent(detail: object, context: object): Promise<unknown>
  pushEventGroup(options: object, ...events: object[]): Promise<unknown>
  groupEvent(detail: object): object
  getEvents(id: string, context: object, options?: object): Promise<{ events: { payload: Event; version: number }[] }>
  _sql: { end(): Promise<void> }
}

// Its ES module build has imports without extensions, which Node cannot load.
const Adapter: (new (options: object) => Adapter) & { createEventTable(options: object): Promise<void> } = requirePeer(
  '@castore/event-storage-adapter-postgres',
).PostgresEventStorageAdapter
const context = { eventStoreId: 'bench' }

/** The writer numbers the events itself, and a batch is one transaction. */
export const driver: Driver = {
  prepare: ({ url }) =>
    Adapter.createEventTable({ connectionString: url, aggregateId: { type: 'VARCHAR', length: 64 } }),

  async open({ url }) {
    const adapter = new Adapter({ connectionString: url })
    await adapter.getEvents('connect', context)

    function thread(aggregateId: string): Log<number> {
      let version = 0
      const detail = (payload: Event) => ({ aggregateId, version: ++version, type: payload.type, payload })
      const grouped = (payload: Event) => Object.assign(adapter.groupEvent(detail(payload)), { eventStore: context })
      const get = async (options: object) => (await adapter.getEvents(aggregateId, context, options)).events
      return {
        append: (events) =>
          events.length === 1
            ? adapter.pushEvent(detail(events[0]!), context)
            : adapter.pushEventGroup({}, ...events.map(grouped)),
        read: async (each, after = 0) => each((await get({ minVersion: after + 1 })).map(({ payload }) => payload)),
        head: async () => (await get({ reverse: true, limit: 1 }))[0]!.version,
      }
    }

    return { thread, close: () => adapter._sql.end() }
  },
}
