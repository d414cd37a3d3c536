import {
  checkOptions,
  DURABLE_STORE_OPTIONS,
  type DurableStoreOptions,
  durableStore,
  type SessionStore,
  storeOpenedBy,
} from '@journal/core/store'
import type pg from 'pg'
import { checkTarget, configOf, isMissing } from './connection/pool.js'
import { type SchemaOptions, schemaOf } from './format/schema.js'
import { OPTIONAL_CALLS, openStore } from './open-store.js'

export interface PostgresStoreOptions extends DurableStoreOptions, SchemaOptions {
  /**
   * Where to LISTEN, if not where the queries go. Behind a transaction pooler such as PgBouncer, give the server's own
   * URL, or observers poll. `false` always polls.
   */
  listen?: string | false | undefined
}

/**
 * Gives [a store in a Postgres database](../stores/postgres.md) that `migrate` has prepared. A missing URL fails
 * at first use, so that a build can run without one.
 *
 * With a URL it opens up to 10 connections. With a pool it borrows a connection for each statement, so a pool of one is
 * enough, and it never ends the pool. The pool's type parsers, `search_path` and isolation level do not matter, and its
 * sessions are left as they were. While the store is open it listens for the pool's `error` event, so a killed idle
 * connection does not end the process. It never writes in a transaction of yours, and refuses a single `pg.Client`.
 *
 * `durability: 'trusted'` accepts `fsync = off`, and commits still wait with `synchronous_commit = on`. `'relaxed'`
 * turns that off too. These errors come at first use.
 * @throws `SCHEMA_MISMATCH` if the schema is missing or out of date, also with `readOnly`.
 * @throws `UNSAFE_STORE` if the server has `fsync = off`.
 * @example
 * import { Journal, migrate, postgresStore } from '@journal/postgres'
 *
 * await migrate(process.env.DATABASE_URL)
 * await using journal = new Journal(postgresStore(process.env.DATABASE_URL))
 * await journal.ready()
 */
export function postgresStore(
  urlOrPool: string | pg.Pool | undefined,
  options: PostgresStoreOptions = {},
): SessionStore {
  const { schema, listen } = checkOptions(options, [...DURABLE_STORE_OPTIONS, 'schema', 'listen'])
  if (!isMissing(urlOrPool)) checkTarget(urlOrPool)
  const target = {
    urlOrPool,
    schema: schemaOf({ schema }),
    listen: listen === undefined || listen === false ? listen : configOf(listen, 'listen'),
  }
  return durableStore(options, (settings) =>
    storeOpenedBy((timeoutMs) => openStore(target, settings, timeoutMs), OPTIONAL_CALLS),
  )
}
