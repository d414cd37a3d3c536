import type { Message } from '@journal/agent'
import type { Committed, Damage } from '@journal/core'
import type { Note } from '../readings/step.js'

/** One entry of a readable thread. `at` is the sequence number where it starts, and `key` stays as the row changes. */
export type Row = { readonly key: string; readonly at: number } & (
  | { readonly kind: 'message'; readonly message: Message }
  /** Something that is no part of a message, and worth a line. */
  | ({ readonly kind: 'note'; readonly time: number; readonly event: Committed } & Note)
  /** An event that no reading knows. */
  | { readonly kind: 'event'; readonly time: number; readonly event: Committed }
  /** Events in a row, up to `last`, that hold nothing but what is `serverOnly`. */
  | { readonly kind: 'hidden'; readonly last: number }
  | { readonly kind: 'damage'; readonly damage: Damage }
)
