import { type DurableStoreOptions, durableStore, joinKey, type SessionStore, type ThreadKey } from '@journal/core/store'
import type pg from 'pg'
import { groupedAppend } from './append.js'
import { Database } from './database.js'
import { Listener } from './listener.js'
import { Notifier } from './notifier.js'
import { Entries } from './parameters.js'
import { configOf } from './pool.js'
import { groupedHead, groupedRead, list } from './read.js'
import { type SchemaOptions, schemaOf } from './schema.js'
import { Sweeper } from './sweeper.js'
import { assertFitForWrites, assertVersion } from './verify.js'

export interface PostgresStoreOptions extends DurableStoreOptions, SchemaOptions {
  /**
   * Where to LISTEN, if not where the queries go. Behind a transaction pooler such as PgBouncer, give the server's own
   * URL, or observers poll. `false` always polls.
   */
  listen?: string | false | undefined
}

/** A store in a Postgres database that `migrate` has prepared. A pool that is handed in is never ended. */
export function postgresStore(urlOrPool: string | pg.Pool, options: PostgresStoreOptions = {}): SessionStore {
  return durableStore(options, ({ relaxed, readOnly }) => {
    const listen = options?.listen
    const directConfig = listen === undefined || listen === false ? undefined : configOf(listen, 'listen')
    const database = new Database(urlOrPool, schemaOf(options))
    const listener = listen === false ? undefined : new Listener(database, directConfig ?? database.config)
    const notifier = new Notifier(database)
    const sweeper = new Sweeper(database)
    const durable = !relaxed

    function written(key: ThreadKey): void {
      notifier.written(key)
      sweeper.sweepIfDue()
    }

    return {
      async open(timeoutMs) {
        await assertVersion(database, timeoutMs)
        if (readOnly) return
        await assertFitForWrites(database, relaxed, timeoutMs)
        await sweeper.open(timeoutMs)
      },

      append: groupedAppend(database, durable, written),
      head: groupedHead(database),
      read: groupedRead(database),
      list: (request, timeoutMs) => list(database, request, timeoutMs),

      async stage({ key, stage, generation, after, frames }, timeoutMs) {
        const entries = new Entries().add(frames)
        const values = [durable, joinKey(key), stage, generation, after, entries.added[0], ...entries.columns()]
        await database.call('stage', values, timeoutMs)
      },

      async swap({ key, stage, condition, state }, timeoutMs) {
        const from = [condition.generation, condition.sequence, condition.revision]
        const to = [state.generation, state.sequence, state.revision, state.header, state.live, state.updatedAt]
        const outcome = await database.call('swap', [durable, joinKey(key), stage, ...from, ...to], timeoutMs)
        if (outcome === 'refused') return false
        if (outcome === 'unswept') sweeper.sweep()
        written(key)
        return true
      },

      async discard({ key, stage }, timeoutMs) {
        if ((await database.call('discard', [joinKey(key), stage], timeoutMs)) === 'unswept') sweeper.sweep()
      },

      watch: (key, wake) => listener?.watch(key, wake),

      async close() {
        listener?.close()
        await Promise.all([notifier.close(), sweeper.close()])
        await database.close()
      },
    }
  })
}
