import { InvalidArgumentError } from '@journal/core'
import { checkOptions } from '@journal/core/store'
import pg from 'pg'

export const DEFAULT_SCHEMA = 'journal'

export interface SchemaOptions {
  /**
   * The Postgres schema that holds the journal, and nothing else. It is taken exactly as written, up to 63 bytes.
   * Default `'journal'`.
   */
  schema?: string | undefined
}

export interface Schema {
  readonly name: string
  /** The name as an SQL identifier. */
  readonly quoted: string
  /** The sequence that numbers logs, as an argument for `nextval`. */
  readonly logNumbers: string
}

export function schemaOf(options: SchemaOptions): Schema {
  if (typeof options !== 'object') throw new InvalidArgumentError("Give the schema by name, as { schema: 'chats' }.")
  const { schema: name = DEFAULT_SCHEMA } = checkOptions(options, ['schema'])
  // Postgres would cut a longer name short, and two journals could end up in one schema.
  if (typeof name !== 'string' || !/^(?!pg_)[^\p{Cc}\p{Cs}]+$/u.test(name) || Buffer.byteLength(name) > 63) {
    throw new InvalidArgumentError(
      "schema must be 1 to 63 UTF-8 bytes of text with no control character, and must not start with 'pg_'.",
    )
  }
  const quoted = pg.escapeIdentifier(name)
  return { name, quoted, logNumbers: pg.escapeLiteral(`${quoted}.logs`) }
}
