import { SchemaMismatchError } from '@journal/core'
import { pendingMigrations, type StoredFormat } from '@journal/core/store'
import pg from 'pg'
import { Database } from '../connection/database.js'
import { migrationFailure } from '../failures.js'
import { FORMAT, MIGRATIONS } from './migrations.js'
import { quoteCode } from './quote-code.js'
import { type Schema, type SchemaOptions, schemaOf } from './schema.js'
import { assertFormat, formatSql, parseFormat } from './stored-format.js'

const MIGRATION_LOCK = 7_465_021_337_190_001
const LOOK_TIMEOUT_MS = 60_000
// An upgrade may copy every row. Keep-alive probes find a server that has gone.
const UPGRADE_TIMEOUT_MS = 24 * 60 * 60_000

/**
 * Gives the one statement that `migrate` runs, for other migration tools. It changes nothing when run again.
 * @example
 * import { writeFile } from 'node:fs/promises'
 * import { migrationSql } from '@journal/postgres'
 *
 * await writeFile('0042_journal.sql', migrationSql())
 */
export function migrationSql(options: SchemaOptions = {}): string {
  const schema = schemaOf(options)
  const name = pg.escapeLiteral(schema.name)
  const steps = MIGRATIONS.map(
    ({ format, apply }) => `if stored < ${format.version} then\n${apply(schema)}${recordSql(format, schema)}end if;\n`,
  )
  return `do ${quoteCode(`
declare
  stored integer := 0;
begin
perform pg_advisory_xact_lock(${MIGRATION_LOCK});
if exists (select from pg_catalog.pg_tables where schemaname = ${name} and tablename = 'journal_version') then
  select max(version) into stored from ${schema.quoted}.journal_version;
-- "if not exists" would ask for the right to create schemas even where this one is there.
elsif not exists (select from pg_catalog.pg_namespace where nspname = ${name}) then
  create schema ${schema.quoted};
end if;
if stored > ${FORMAT} then
  raise warning 'The journal schema is newer than version ${FORMAT}, and was left as it is.';
end if;
${steps.join('')}
end`)};\n`
}

function recordSql({ version, oldestReader, oldestWriter }: StoredFormat, { quoted }: Schema): string {
  // Version 1 has no columns for the floors.
  if (version === 1) return ''
  return `update ${quoted}.journal_version
set version = ${version}, oldest_reader = ${oldestReader}, oldest_writer = ${oldestWriter};\n`
}

/**
 * Creates the journal's schema or brings it up to date, in one transaction, so a run that is killed changes nothing.
 * Any number of processes may call it at once.
 * @example
 * import { migrate } from '@journal/postgres'
 *
 * await migrate(process.env.DATABASE_URL, { schema: 'chats' })
 */
export async function migrate(urlOrPool: string | pg.Pool | undefined, options: SchemaOptions = {}): Promise<void> {
  const database = new Database(urlOrPool, schemaOf(options))
  try {
    let format = await storedFormat(database)
    if (pendingMigrations(MIGRATIONS, format.version).length > 0) {
      // Statements sent together are one transaction. At a stricter level it could not see a rival's finished work.
      const setUp = `set transaction isolation level read committed;
        set local lock_timeout = 0; set local statement_timeout = 0;`
      await database.query({ text: `${setUp} ${migrationSql(options)}` }, UPGRADE_TIMEOUT_MS)
      format = await storedFormat(database)
    }
    assertFormat(format, 'write', database.schema)
  } catch (error) {
    throw migrationFailure(error)
  } finally {
    await database.close()
  }
}

async function storedFormat(database: Database): Promise<StoredFormat> {
  try {
    const [row] = await database.query({ text: `select ${formatSql(database.schema)}` }, LOOK_TIMEOUT_MS)
    return parseFormat(row![0])
  } catch (error) {
    if (error instanceof SchemaMismatchError) return parseFormat(undefined)
    throw error
  }
}
