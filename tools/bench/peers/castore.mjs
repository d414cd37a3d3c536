import { createRequire } from 'node:module'

// Its ES module build has imports without extensions, which Node cannot load.
const { PostgresEventStorageAdapter } = createRequire(import.meta.url)('@castore/event-storage-adapter-postgres')

const context = { eventStoreId: 'bench' }

export function prepare({ url }) {
  const aggregateId = { type: 'VARCHAR', length: 64 }
  return PostgresEventStorageAdapter.createEventTable({ connectionString: url, aggregateId })
}

/** The writer numbers the events itself, and a batch is one transaction. */
export async function open({ url }) {
  const adapter = new PostgresEventStorageAdapter({ connectionString: url })
  await adapter.getEvents('connect', context)

  function thread(aggregateId) {
    let version = 0
    const detail = (payload) => ({ aggregateId, version: ++version, type: payload.type, payload })
    const grouped = (payload) => Object.assign(adapter.groupEvent(detail(payload)), { eventStore: context })
    const get = async (options) => (await adapter.getEvents(aggregateId, context, options)).events
    return {
      append: (events) =>
        events.length === 1
          ? adapter.pushEvent(detail(events[0]), context)
          : adapter.pushEventGroup({}, ...events.map(grouped)),
      read: async (each, after = 0) => each((await get({ minVersion: after + 1 })).map(({ payload }) => payload)),
      head: async () => (await get({ reverse: true, limit: 1 }))[0].version,
    }
  }

  return { thread, close: () => adapter._sql.end() }
}
