import pg from 'pg'
import { Database } from './database.js'
import { migrationFailure } from './failures.js'
import { SCHEMA_VERSION, type SchemaOptions, schemaOf } from './schema.js'
import { appendSql } from './sql/append.js'
import { quoteCode } from './sql/functions.js'
import { readSql } from './sql/read.js'
import { replaceSql } from './sql/replace.js'
import { tablesSql } from './sql/tables.js'
import { assertVersion } from './verify.js'

const MIGRATION_LOCK = 7_465_021_337_190_001
const TIMEOUT_MS = 60_000

/** The one statement that `migrate` runs, for other migration tools. It changes nothing when run again. */
export function migrationSql(options: SchemaOptions = {}): string {
  const schema = schemaOf(options)
  const name = pg.escapeLiteral(schema.name)
  return `do ${quoteCode(`
begin
perform pg_advisory_xact_lock(${MIGRATION_LOCK});
if exists (select from pg_catalog.pg_tables where schemaname = ${name} and tablename = 'journal_version') then
  if (select max(version) from ${schema.quoted}.journal_version) > ${SCHEMA_VERSION} then
    raise warning 'The journal schema is newer than version ${SCHEMA_VERSION}, and was left as it is.';
  end if;
  return;
end if;
-- "if not exists" would ask for the right to create schemas even where this one is there.
if not exists (select from pg_catalog.pg_namespace where nspname = ${name}) then
  create schema ${schema.quoted};
end if;
${[tablesSql, appendSql, replaceSql, readSql].map((sql) => sql(schema)).join('')}
end`)};\n`
}

/** Creates the journal's schema, or brings it up to date. Any number of processes may do so at once. */
export async function migrate(urlOrPool: string | pg.Pool, options: SchemaOptions = {}): Promise<void> {
  const database = new Database(urlOrPool, schemaOf(options))
  try {
    // Statements sent together are one transaction. At a stricter level it could not see a rival's finished work.
    const setUp = 'set transaction isolation level read committed; set local lock_timeout = 0;'
    await database.query(`${setUp} ${migrationSql(options)}`, [], TIMEOUT_MS)
    await assertVersion(database, TIMEOUT_MS)
  } catch (error) {
    throw migrationFailure(error)
  } finally {
    await database.close()
  }
}
