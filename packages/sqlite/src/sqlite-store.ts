import { resolve } from 'node:path'
import { InvalidArgumentError } from '@journal/core'
import { type DurableStoreOptions, durableStore, type SessionStore } from '@journal/core/store'
import type { Database } from 'better-sqlite3'
import { IN_MEMORY } from './connection.js'
import { type OpenStore, openStore } from './open-store.js'

/** A `Database` of better-sqlite3 12.8 or later, whichever version of its types the application has. */
export interface SqliteDatabase {
  readonly open: boolean
  readonly memory: boolean
  readonly inTransaction: boolean
  prepare(source: string): unknown
  pragma(source: string): unknown
}

export interface SqliteStoreOptions extends DurableStoreOptions {
  /** What the name of every table starts with. Default `'journal_'`. */
  prefix?: string | undefined
}

/** A store in a SQLite file, which any number of processes on one machine may share. */
export function sqliteStore(pathOrDatabase: string | SqliteDatabase, options: SqliteStoreOptions = {}): SessionStore {
  const source = checkSource(pathOrDatabase)
  const prefix = checkPrefix(options?.prefix ?? 'journal_')
  return durableStore(options, (settings) => {
    let store: OpenStore
    return {
      async open(timeoutMs) {
        store = await openStore(source, { ...settings, prefix }, timeoutMs)
      },
      append: (request, timeoutMs) => store.append(request, timeoutMs),
      head: (request, timeoutMs) => store.head(request, timeoutMs),
      read: (request, timeoutMs) => store.read(request, timeoutMs),
      stage: (request, timeoutMs) => store.stage(request, timeoutMs),
      swap: (request, timeoutMs) => store.swap(request, timeoutMs),
      discard: (request, timeoutMs) => store.discard(request, timeoutMs),
      list: (request, timeoutMs) => store.list(request, timeoutMs),
      watch: (key, wake) => store.watch(key, wake),
      close: () => store?.close(),
    }
  })
}

function checkSource(source: string | SqliteDatabase): string | Database {
  if (typeof source === 'string') {
    if (source === IN_MEMORY) return source
    // The driver would cut a path short at a NUL or at trailing space, and open some other file.
    if (/^[^\0]*[^\0\s]$/.test(source)) return resolve(source)
  } else if (typeof source?.prepare === 'function' && typeof source.pragma === 'function') return source as Database
  throw new InvalidArgumentError(
    "sqliteStore needs a better-sqlite3 Database, or a file's path such as 'chat.db' with no space at its end.",
  )
}

function checkPrefix(prefix: string): string {
  // SQLite ignores the case of names, so capitals would let two prefixes mean the same tables.
  if (typeof prefix === 'string' && /^(?!sqlite_)[a-z][a-z0-9_]{0,63}$/.test(prefix)) return prefix
  throw new InvalidArgumentError(
    "prefix must be up to 64 of a-z, 0-9 and _, starting with a letter and not with 'sqlite_'.",
  )
}
