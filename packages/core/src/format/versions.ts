import { SchemaMismatchError } from '../errors.js'

/** The newest formats that this release knows, and writes. It reads every one before them. */
export const FRAME_FORMAT = 2
export const HEADER_FORMAT = 2

/**
 * What stored data says about its own format. A release knows the formats up to some number. It may use data of a
 * later format, beside the release that wrote it, for as long as the two floors allow.
 */
export interface StoredFormat {
  readonly version: number
  /** The lowest format that a release must know to read this data. */
  readonly oldestReader: number
  /** The same, to write it. */
  readonly oldestWriter: number
}

/**
 * The stored form of a format whose floors were not recorded: only a release that knows it may use it.
 * @example
 * console.log(helpers.exactFormat(2).oldestWriter) // 2
 */
export function exactFormat(version: number): StoredFormat {
  return { version, oldestReader: version, oldestWriter: version }
}

/**
 * Refuses data that a release which knows the formats up to `known` must not use. `what` starts a sentence.
 * @example
 * helpers.assertUsable({ version: 3, oldestReader: 2, oldestWriter: 3 }, 2, 'read', 'This database')
 */
export function assertUsable(stored: StoredFormat, known: number, use: 'read' | 'write', what: string): void {
  const needed = use === 'read' ? stored.oldestReader : Math.max(stored.oldestReader, stored.oldestWriter)
  if (needed > known) throw newerFormat(what, stored.version, known, use)
}

/**
 * Gives the error for data whose format is too new for this release.
 * @example
 * console.log(helpers.newerFormat('This database', 3, 2).message)
 */
export function newerFormat(what: string, version: number, known: number, use: 'read' | 'write' = 'read') {
  return new SchemaMismatchError(
    `${what} has format ${version}, which this release cannot ${use}: it knows formats up to ${known}. Upgrade @journal.`,
  )
}

/** One step of a store's upgrade: `apply` brings the data to `format` from the one before. */
export interface Migration<Apply> {
  readonly format: StoredFormat
  readonly apply: Apply
}

/**
 * The steps, in order, that data of this version has yet to take.
 * @example
 * const migrations = [1, 2].map((version) => ({ format: helpers.exactFormat(version), apply: `${version}.sql` }))
 * for (const { apply } of helpers.pendingMigrations(migrations, 1)) console.log(apply) // 2.sql
 */
export function pendingMigrations<Apply>(migrations: readonly Migration<Apply>[], version: number): Migration<Apply>[] {
  return migrations.filter(({ format }) => format.version > version)
}
