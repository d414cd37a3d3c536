import Sqlite, { type Database } from 'better-sqlite3'
import type { Driver, OpenDriver, Value } from './driver.js'

export const isNode20 = Number.parseInt(process.versions.node, 10) < 22

/** Version 12 has fragile errors, and a `Database` does not tell its version. */
export function betterSqlite3Driver(database: Database, hasFragileErrors = true): Driver {
  return {
    hasFragileErrors,
    prepare<Row>(sql: string) {
      const statement = database.prepare<Value[], Row>(sql).safeIntegers(false)
      return statement.reader ? statement.raw() : statement
    },
    exec: (sql) => database.exec(sql),
    inTransaction: () => database.inTransaction,
    close: () => database.close(),
  }
}

/** Importing the package loads no binary. Opening the first database does. */
export function loadBetterSqlite3(): OpenDriver {
  // Version 13 added this method. Its package.json cannot be asked: a bundle finds none, or that of another copy.
  const isVersion12 = !('explain' in Sqlite.prototype)
  if (isNode20 && !isVersion12) {
    throw new Error('version 13 would crash this version of Node')
  }
  return (path, { readOnly }) => betterSqlite3Driver(new Sqlite(path, { readonly: readOnly, timeout: 0 }), isVersion12)
}
