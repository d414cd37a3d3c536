import { nothingChanged, reasonOf } from '@journal/core/store'
import type { Database } from 'better-sqlite3'
import { betterSqlite3Driver, isNode20, loadBetterSqlite3 } from './better-sqlite3.js'
import { type BunDatabase, bunSqliteDriver, loadBunSqlite } from './bun-sqlite.js'
import type { Driver, OpenDriver } from './driver.js'
import { loadNodeSqlite, type NodeDatabase, nodeSqliteDriver } from './node-sqlite.js'

const LOADERS = {
  'better-sqlite3': loadBetterSqlite3,
  'node:sqlite': loadNodeSqlite,
  'bun:sqlite': loadBunSqlite,
}

const NODE_20_CURE =
  'Node 20 needs better-sqlite3 12, which its install script compiles. Run "npm install better-sqlite3@12" (with pnpm ' +
  'or Yarn, override better-sqlite3 to ^12.8.0 and install again), allow that script, then run ' +
  '"npm rebuild better-sqlite3". Or use Node 22 or later.'
const CURE = 'Install better-sqlite3 13, which needs no compiler and no install script, or upgrade the runtime.'

let chosen: OpenDriver | undefined

/** Says how to make a driver of an application's database, or gives undefined if it is none that the store knows. */
export function driverFor(database: object): (() => Driver) | undefined {
  if (!('prepare' in database)) return undefined
  if ('pragma' in database) return () => betterSqlite3Driver(database as Database)
  if ('isTransaction' in database) return () => nodeSqliteDriver(database as NodeDatabase)
  if ('fileControl' in database) return () => bunSqliteDriver(database as unknown as BunDatabase)
  return undefined
}

/** The driver for every file in this process: two copies of SQLite would not see each other's locks. */
export function chooseDriver(): OpenDriver {
  return (chosen ??= firstUsable())
}

/** Earlier versions can corrupt a database that several connections write. */
export function isSafeVersion(driver: Driver): boolean {
  const [major = 0, minor = 0, patch = 0] = versionOf(driver).split('.').map(Number)
  return major * 1e6 + minor * 1e3 + patch >= 3_051_003
}

export function versionOf(driver: Driver): string {
  return driver.prepare<[string]>('SELECT sqlite_version()').get()![0]
}

/** The application's likeliest driver comes first, so that the two share a copy of SQLite. */
function candidates(): (keyof typeof LOADERS)[] {
  if (process.versions.bun) return ['bun:sqlite', 'better-sqlite3']
  if (process.versions.deno) return ['node:sqlite', 'better-sqlite3']
  return ['better-sqlite3', 'node:sqlite']
}

function firstUsable(): OpenDriver {
  const failures: string[] = []
  let outdated: OpenDriver | undefined
  for (const name of candidates()) {
    try {
      const open = LOADERS[name]()
      if (hasSafeVersion(open)) return open
      outdated ??= open
    } catch (error) {
      failures.push(`${name}: ${reasonOf(error).split('\n')[0]}`)
    }
  }
  // Opening refuses it, unless the store is told to trust it.
  if (outdated) return outdated
  throw nothingChanged(`No SQLite driver can be loaded (${failures.join('; ')}).`, isNode20 ? NODE_20_CURE : CURE)
}

function hasSafeVersion(open: OpenDriver): boolean {
  const driver = open(':memory:', { readOnly: false })
  try {
    return isSafeVersion(driver)
  } finally {
    driver.close()
  }
}
