import { SchemaMismatchError } from '@journal/core'
import type { Connection } from './connection.js'

const VERSION = 1

/** A frame's id is its log in the upper 32 bits and its first sequence number in the lower. */
export const MAX_SEQUENCE = 2 ** 32 - 1
const MAX_LOG = 2 ** 31 - 1

// A log is the content of one generation or stage, so a replace only has to point its thread at another log.
const TABLES = {
  meta: `(version INTEGER NOT NULL, last_log INTEGER NOT NULL CHECK (last_log <= ${MAX_LOG})) STRICT`,
  threads: `(
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    log INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    sequence INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    live INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    header TEXT NOT NULL
  ) STRICT`,
  frames: '(id INTEGER PRIMARY KEY, count INTEGER NOT NULL, text TEXT NOT NULL) STRICT',
  ids: '(log INTEGER, id ANY, first INTEGER NOT NULL, PRIMARY KEY (log, id)) STRICT, WITHOUT ROWID',
  stages: `(
    log INTEGER PRIMARY KEY,
    thread TEXT NOT NULL,
    stage TEXT NOT NULL,
    generation INTEGER NOT NULL,
    length INTEGER NOT NULL,
    touched_at INTEGER NOT NULL,
    UNIQUE (thread, stage)
  ) STRICT`,
  garbage: '(log INTEGER PRIMARY KEY) STRICT',
  changes: '(id INTEGER PRIMARY KEY, threads TEXT NOT NULL) STRICT',
}

/** Whether the tables exist. Throws if they are a newer release's or someone else's. */
export function hasSchema(connection: Connection, prefix: string): boolean {
  const names = Object.keys(TABLES).map((table) => prefix + table)
  const found = connection
    .prepare<[string]>('SELECT name FROM main.sqlite_schema WHERE lower(name) IN (SELECT value FROM json_each(?))')
    .all(JSON.stringify(names))
  if (found.length === 0) return false
  const version = storedVersion(connection, `${prefix}meta`)
  if (version === VERSION && found.length === names.length) return true
  throw new SchemaMismatchError(
    typeof version === 'number' && version > VERSION
      ? `This database has journal format ${version}, and this release reads ${VERSION}. Upgrade @journal/sqlite.`
      : `This database has ${found.join(', ')}, but no whole journal. If the application owns those tables, pass ` +
          'another prefix. Otherwise restore a backup.',
  )
}

function storedVersion(connection: Connection, table: string): unknown {
  const hasVersion = connection.prepare("SELECT 1 FROM pragma_table_info(?) WHERE name = 'version'").get(table)
  return hasVersion && connection.prepare<[unknown]>(`SELECT version FROM ${table}`).get()?.[0]
}

export function createSchema({ database }: Connection, prefix: string): void {
  for (const [table, definition] of Object.entries(TABLES))
    database.exec(`CREATE TABLE ${prefix}${table} ${definition}`)
  database.exec(`CREATE INDEX ${prefix}threads_live ON ${prefix}threads (name) WHERE live`)
  database.exec(`INSERT INTO ${prefix}meta VALUES (${VERSION}, 0)`)
}
