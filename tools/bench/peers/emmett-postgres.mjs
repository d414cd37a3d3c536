import { getPostgreSQLEventStore } from '@event-driven-io/emmett-postgresql'
import { emmettThread } from './emmett.mjs'

export async function prepare({ url }) {
  const store = getPostgreSQLEventStore(url)
  await store.schema.migrate()
  await store.close()
}

export async function open({ url }) {
  const store = getPostgreSQLEventStore(url, { schema: { autoMigration: 'None' } })
  await store.streamExists('connect')
  return { thread: (name) => emmettThread(store, name), close: () => store.close() }
}
