import { InvalidArgumentError } from '@journal/core'
import pg from 'pg'

/** Covers the tables and the functions: a change to either needs a new version and a migration. */
export const SCHEMA_VERSION = 1

export interface SchemaOptions {
  /** The Postgres schema that holds the journal, taken exactly as written. Default `'journal'`. */
  schema?: string | undefined
}

export class Schema {
  readonly name: string
  readonly #identifier: string

  constructor({ schema = 'journal' }: SchemaOptions) {
    // Postgres would cut a longer name short, and two journals could end up in one schema.
    if (typeof schema !== 'string' || !/^(?!pg_)[^\p{Cc}\p{Cs}]+$/u.test(schema) || Buffer.byteLength(schema) > 63) {
      throw new InvalidArgumentError(
        "schema must be 1 to 63 UTF-8 bytes of text with no control character, and must not start with 'pg_'.",
      )
    }
    this.name = schema
    this.#identifier = pg.escapeIdentifier(schema)
  }

  /** The quoted name, for use in SQL. */
  toString(): string {
    return this.#identifier
  }

  /** The sequence that numbers logs, as an argument for `nextval`. */
  get sequence(): string {
    return pg.escapeLiteral(`${this.#identifier}.logs`)
  }

  get migrateCall(): string {
    return `await migrate(url${this.name === 'journal' ? '' : `, { schema: ${JSON.stringify(this.name)} }`})`
  }
}
