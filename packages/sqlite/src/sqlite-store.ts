import { resolve } from 'node:path'
import { InvalidArgumentError } from '@journal/core'
import {
  checkOptions,
  DURABLE_STORE_OPTIONS,
  type DurableStoreOptions,
  durableStore,
  type SessionStore,
  storeOpenedBy,
} from '@journal/core/store'
import type { Source } from './connection/connection.js'
import { IN_MEMORY } from './connection/open-file.js'
import { chooseDriver, driverFor } from './drivers/choose.js'
import { OPTIONAL_CALLS, openStore } from './open-store.js'

/** A `Database` of better-sqlite3 12.8 or later or of `bun:sqlite`, or a `DatabaseSync` of `node:sqlite`. */
export interface SqliteDatabase {
  prepare(source: string): unknown
  exec(source: string): unknown
  close(): unknown
}

export interface SqliteStoreOptions extends DurableStoreOptions {
  /**
   * Starts every table's name, with up to 64 of `a-z`, `0-9` and `_`. Each prefix is a separate journal. Default
   * `'journal_'`.
   */
  prefix?: string | undefined
}

/**
 * Gives [a store in a SQLite file](../stores/sqlite.md), which any number of processes on one machine may share. The
 * first use creates the file and its tables, in a directory that must exist. An `undefined` path fails at first use, so
 * that a build can run without one.
 *
 * `durability: 'trusted'` skips the checks of the mount and of SQLite's version. These errors come at first use.
 * @throws `UNSAFE_STORE` for `:memory:` or a temporary database, unless `durability` is `'relaxed'`.
 * @throws `UNSAFE_STORE` for SQLite before 3.51.3 (better-sqlite3 before 12.8.0), which can corrupt a file that several
 *   connections write.
 * @throws `UNSAFE_STORE` on Linux, for a mount whose locks or shared memory do not hold: Docker Desktop's bind mounts,
 *   virtiofs, 9p, and NFS with local locks. In a container, use a named volume.
 * @throws `UNSAFE_STORE` for a UTF-16 database, or one that cannot use WAL mode.
 * @throws `SCHEMA_MISMATCH` if a table of yours has one of its names. Pass another `prefix`.
 * @throws `STORE_UNAVAILABLE` with `readOnly`, if the file or the journal is missing.
 * @example
 * import { Journal, sqliteStore } from '@journal/sqlite'
 *
 * await using journal = new Journal(sqliteStore('chat.db'))
 * await journal.ready()
 */
export function sqliteStore(
  pathOrDatabase: string | SqliteDatabase | undefined,
  options: SqliteStoreOptions = {},
): SessionStore {
  const source = sourceOf(pathOrDatabase)
  const prefix = checkPrefix(checkOptions(options, [...DURABLE_STORE_OPTIONS, 'prefix']).prefix ?? 'journal_')
  return durableStore(options, (settings) =>
    storeOpenedBy((timeoutMs) => openStore(source(), { ...settings, prefix }, timeoutMs), OPTIONAL_CALLS),
  )
}

/** Checks the argument now, and leaves loading a driver to the first use. */
function sourceOf(given: string | SqliteDatabase | undefined): () => Source {
  if (given === undefined) return missingPath
  // A driver would cut a path short at a NUL or at trailing space, and open some other file.
  if (typeof given === 'string' && /^[^\0]*[^\0\s]$/.test(given)) {
    const path = given === IN_MEMORY ? given : resolve(given)
    return () => ({ path, open: chooseDriver() })
  }
  const driver = typeof given === 'object' && given !== null ? driverFor(given) : undefined
  if (driver) return () => ({ borrowed: driver() })
  throw new InvalidArgumentError(
    "sqliteStore needs a file's path, such as 'chat.db', with no space at its end; or a database of better-sqlite3, " +
      'node:sqlite or bun:sqlite.',
  )
}

function missingPath(): never {
  throw new InvalidArgumentError(
    "sqliteStore was given undefined as its path. Set the variable that it comes from, or pass one such as 'chat.db'.",
  )
}

function checkPrefix(prefix: string): string {
  // SQLite ignores the case of names, so capitals would let two prefixes mean the same tables.
  if (typeof prefix === 'string' && /^(?!sqlite_)[a-z][a-z0-9_]{0,63}$/.test(prefix)) return prefix
  throw new InvalidArgumentError(
    "prefix must be up to 64 of a-z, 0-9 and _, starting with a letter and not with 'sqlite_'.",
  )
}
