import { SchemaMismatchError, StoreUnavailableError } from '@journal/core'
import type { Database } from './database.js'
import { fsyncIsOff, notMigrated } from './failures.js'
import { SCHEMA_VERSION } from './schema.js'

export async function assertVersion(database: Database, timeoutMs: number): Promise<void> {
  const { schema } = database
  const version = Number(
    await database.value(`select max(version)::text from ${schema.quoted}.journal_version`, [], timeoutMs),
  )
  if (version < SCHEMA_VERSION) throw notMigrated(schema)
  if (version > SCHEMA_VERSION) {
    throw new SchemaMismatchError(
      `The Postgres schema ${schema.quoted} has version ${version}, and this release knows ${SCHEMA_VERSION}. ` +
        'Upgrade @journal/postgres.',
    )
  }
}

/** Refuses a server that cannot keep what is written to it. */
export async function assertFitForWrites(database: Database, relaxed: boolean, timeoutMs: number): Promise<void> {
  const settings = "current_setting('fsync'), current_setting('server_encoding'), pg_is_in_recovery()::text"
  const [row] = await database.query(`select ${settings}`, [], timeoutMs)
  const [fsync, encoding, isStandby] = row!
  if (isStandby === 'true') {
    throw new StoreUnavailableError('This Postgres server is a standby. Connect to the primary.', { temporary: true })
  }
  // SQL_ASCII converts nothing, so it keeps UTF-8 as it comes.
  if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII') {
    throw new StoreUnavailableError(
      `This database has the encoding ${encoding}, which cannot hold all text. Use one created with ENCODING 'UTF8'.`,
    )
  }
  if (fsync === 'off' && !relaxed) throw fsyncIsOff()
}
