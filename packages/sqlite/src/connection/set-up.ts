import { existsSync, readFileSync } from 'node:fs'
import { StoreUnavailableError, UnsafeStoreError } from '@journal/core'
import { assertLocksHold, assertMemoryIsShared } from '@journal/core/store'
import { isSafeVersion, versionOf } from '../drivers/choose.js'
import { isFailedWrite } from '../failures.js'
import { migrate, storedFormat } from '../format/meta.js'
import { VERSION } from '../format/migrations.js'
import type { Connection, Settings } from './connection.js'
import { readPragma, setPragmas } from './pragmas.js'

const MOUNTS = '/proc/self/mountinfo'
const LOG_BYTES_KEPT = 2 ** 24
// A sync costs more while the log's file is growing, which it does until its first checkpoint. A short log suits small
// commits. Large ones rewrite the same index pages, which a checkpoint copies only once, so a long log suits them.
const CHECKPOINT_PAGES = { small: 1500, large: 4000 }

/**
 * Verifies the database before changing anything in it, and returns the version of its format. Any number of
 * processes may do this at once.
 */
export async function setUp(connection: Connection, settings: Settings, timeoutMs: number): Promise<number> {
  const { prefix, readOnly } = settings
  const version = await connection.read(() => {
    verify(connection, settings)
    return storedFormat(connection, prefix, readOnly ? 'read' : 'write')?.version ?? 0
  }, timeoutMs)
  if (readOnly && version === 0) {
    throw new StoreUnavailableError(
      `${JSON.stringify(connection.name)} holds no journal with the prefix '${prefix}'. ` +
        'Check the path and the prefix, or open it once without readOnly.',
    )
  }
  await connection.run(() => {
    if (!readOnly) prepareForWrites(connection, settings)
    connection.guardFiles()
  }, timeoutMs)
  if (readOnly || version >= VERSION) return version
  await connection.write(() => migrate(connection, prefix), timeoutMs)
  return VERSION
}

export function tuneForLargeCommits({ isBorrowed, driver }: Connection): void {
  if (!isBorrowed) setPragmas(driver, { wal_autocheckpoint: CHECKPOINT_PAGES.large })
}

function verify(connection: Connection, { relaxed, trusted, readOnly }: Settings): void {
  const file = connection.file()
  if (!relaxed && !readOnly && file === '') {
    throw new UnsafeStoreError(
      "An in-memory or temporary database loses every event when it closes. Use a file, or pass durability: 'relaxed'.",
    )
  }
  if (!trusted && !readOnly && file !== '') verifyMount(file)
  if (!trusted && !isSafeVersion(connection.driver)) {
    throw new UnsafeStoreError(
      `SQLite ${versionOf(connection.driver)} can corrupt a database that several connections write. ` +
        'Use better-sqlite3 12.8.0 or later, or a runtime that has SQLite 3.51.3 or later.',
    )
  }
  if (readPragma(connection.driver, 'encoding') !== 'UTF-8') {
    throw new UnsafeStoreError('A UTF-16 database alters some characters. Give the journal a file of its own.')
  }
}

function verifyMount(file: string): void {
  if (!existsSync(MOUNTS)) return
  const mountinfo = readFileSync(MOUNTS, 'utf8')
  assertLocksHold(file, mountinfo)
  assertMemoryIsShared(file, mountinfo)
}

function prepareForWrites(connection: Connection, { relaxed }: Settings): void {
  const { driver } = connection
  if (connection.file() !== '' && readPragma(driver, 'main.journal_mode = WAL') !== 'wal') {
    throw new UnsafeStoreError('SQLite cannot set journal_mode = WAL for this database. Put it on a local disk.')
  }
  connection.configure()
  // On macOS a plain sync stops at the drive's cache. Switching this for each transaction would recompile every
  // statement of the connection, so it stays on.
  if (!relaxed) setPragmas(driver, { fullfsync: 1 })
  if (!connection.isBorrowed)
    setPragmas(driver, { journal_size_limit: LOG_BYTES_KEPT, wal_autocheckpoint: CHECKPOINT_PAGES.small })
  syncLog(connection)
}

/** A writer that was killed before its sync leaves a commit that recovery shows. This puts it on disk first. */
function syncLog({ driver }: Connection): void {
  try {
    driver.exec('PRAGMA main.wal_checkpoint(PASSIVE)')
  } catch (error) {
    // A checkpoint syncs the log before it copies pages, so a full disk need not keep readers out.
    if (!isFailedWrite(error)) throw error
  }
}
