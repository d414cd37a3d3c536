import { StoreUnavailableError, UnsafeStoreError } from '@journal/core'
import type { Connection, Settings } from './connection.js'
import { readPragma, setPragmas } from './pragmas.js'
import { createSchema, hasSchema } from './schema.js'

const LOG_BYTES_KEPT = 2 ** 24
// Four times SQLite's default. Commits rewrite the same pages, and a checkpoint copies each only once.
const CHECKPOINT_PAGES = 4000

/** Verifies the database before changing anything in it. Any number of processes may do this at once. */
export async function setUp(connection: Connection, settings: Settings, timeoutMs: number): Promise<void> {
  const { prefix, readOnly } = settings
  const exists = await connection.read(() => {
    verify(connection, settings)
    return hasSchema(connection, prefix)
  }, timeoutMs)
  if (readOnly) {
    if (exists) return
    throw new StoreUnavailableError(
      `${JSON.stringify(connection.database.name)} holds no journal with the prefix '${prefix}'. ` +
        'Check the path and the prefix, or open it once without readOnly.',
    )
  }
  await connection.run(() => prepareForWrites(connection, settings), timeoutMs)
  if (!exists)
    await connection.write(() => hasSchema(connection, prefix) || createSchema(connection, prefix), timeoutMs)
}

function verify(connection: Connection, { relaxed, readOnly }: Settings): void {
  const { database } = connection
  if (database.memory && !relaxed && !readOnly) {
    throw new UnsafeStoreError(
      "An in-memory or temporary database loses every event when it closes. Use a file, or pass durability: 'relaxed'.",
    )
  }
  const [version] = connection.prepare<[string]>('SELECT sqlite_version()').get()!
  if (version.localeCompare('3.51.3', 'en', { numeric: true }) < 0) {
    throw new UnsafeStoreError(
      `SQLite ${version} can corrupt a database that several connections write. Use better-sqlite3 12.8.0 or later.`,
    )
  }
  if (readPragma(database, 'encoding') !== 'UTF-8') {
    throw new UnsafeStoreError('A UTF-16 database alters some characters. Give the journal a file of its own.')
  }
}

function prepareForWrites(connection: Connection, { relaxed }: Settings): void {
  const { database } = connection
  if (!database.memory && readPragma(database, 'main.journal_mode = WAL') !== 'wal') {
    throw new UnsafeStoreError('SQLite cannot set journal_mode = WAL for this database. Put it on a local disk.')
  }
  connection.configure()
  // On macOS a plain sync stops at the drive's cache. Switching this for each transaction would recompile every
  // statement of the connection, so it stays on.
  if (!relaxed) database.pragma('fullfsync = ON')
  if (!connection.isBorrowed)
    setPragmas(database, { journal_size_limit: LOG_BYTES_KEPT, wal_autocheckpoint: CHECKPOINT_PAGES })
  // A writer that was killed before its sync leaves a commit that recovery shows. This puts it on disk first.
  database.pragma('main.wal_checkpoint(PASSIVE)')
}
