// A snapshot is a hidden thread. Each save appends what has changed, and then a head:
//
//   { type: 'ROW', key, value }      puts the row last
//   { type: 'CHANGE', key, value }   changes it where it stands
//   { type: 'DROP', key }
//   { type: 'HEAD', cursor, head, live, dead, reach }
//
// So the end of the log holds all there is to know of the last rows. What seldom changes is kept in the thread's marks.
import type { ThreadContext } from '../engine/engine.js'
import { CorruptEventError, JournalError } from '../errors.js'
import { Registry } from '../events/registry.js'
import { decodeHeader } from '../format/header.js'
import type { ReadOptions } from '../read/range.js'
import { batchesOf } from '../read/read.js'
import { derivedAddress } from '../values/address.js'
import { cursorAfter } from '../values/cursor.js'
import type { Committed, Cursor, Marks } from '../values/event-types.js'
import { hashOf } from '../values/fingerprint.js'
import { type Limits, MIB } from '../values/limits.js'

interface LogHead {
  /** Where the source stood, pinned. */
  readonly cursor: string
  readonly head?: unknown
  /** The characters of the values in force, and of all that they have made obsolete. */
  readonly live: number
  readonly dead: number
  /** No row is changed, moved or dropped more than this many positions after its `ROW`. */
  readonly reach: number
  /** In place of the mark, if it is too large for one. */
  readonly readings?: Readings
}

/** For each type of event that was folded, how the registry read it. */
export type Readings = Readonly<Record<string, string>>

/** The rows that were put within one range of a log. */
export interface LogRange {
  readonly values: Map<string, unknown>
  /** Where each row's `ROW` stands. */
  readonly positions: Map<string, number>
  /** How many positions come before the range. */
  readonly start: number
  readonly end: Cursor
  /** Present if the range ends with one, as a sound log does. */
  readonly head: LogHead | undefined
  readonly marks: Marks
}

// A row gathers many events, so the journal's own limits do not fit it.
export const ROW_LIMITS: Limits = {
  maxEventBytes: 128 * MIB,
  maxAppendEvents: 100_000,
  maxAppendBytes: 256 * MIB,
  maxDepth: 1000,
}

export function logOf(source: ThreadContext, label: string): ThreadContext {
  return { ...source.engine.context(derivedAddress(source, label), Registry.ANY), limits: ROW_LIMITS }
}

/** The event id of an indexed row's first `ROW`. Two keys that share one only cause a needless whole load. */
export function idOfRow(key: string): string {
  return hashOf(key).toString(36)
}

export async function readLog(log: ThreadContext, options: ReadOptions): Promise<LogRange> {
  const values = new Map<string, unknown>()
  const positions = new Map<string, number>()
  const batches = batchesOf(log, options, 'history')
  let last: Committed | undefined
  let next = await batches.next()
  for (; !next.done; next = await batches.next()) {
    for (last of next.value.events) {
      const { type, key } = last
      if (type === 'HEAD') continue
      if (type === 'CHANGE') {
        if (values.has(key)) values.set(key, last.value)
        continue
      }
      if (values.delete(key)) positions.delete(key)
      if (type === 'DROP') continue
      if (type !== 'ROW' || typeof key !== 'string') throw new CorruptEventError(cursorAfter(last), 'it is not a row.')
      values.set(key, last.value)
      positions.set(key, last.threadSequenceNumber)
    }
  }
  const { after: start, cursor, state } = next.value
  return {
    values,
    positions,
    start,
    end: cursor,
    head: last?.type === 'HEAD' ? (last as unknown as LogHead) : undefined,
    marks: decodeHeader(state).marks ?? {},
  }
}

/** For `catch`: a snapshot that cannot be read, or was rewritten meanwhile, is as good as none. */
export function unlessUnreadable(error: unknown): undefined {
  if (error instanceof JournalError && !error.temporary) return undefined
  throw error
}
