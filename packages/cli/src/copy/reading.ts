import { createHash } from 'node:crypto'
import type { Committed, ScanItem } from '@journal/core'
import { withoutEnvelope } from '@journal/core/layer'
import { isDamage } from '../damage.js'
import { flattened } from '../flattened.js'
import { describeDamage } from '../wording.js'

/** Scans a thread from after a sequence number. */
type Scan = (after: number) => AsyncIterable<ScanItem> | Iterable<ScanItem>

export class Unreadable extends Error {}

/** A thread's events, with a digest that is taken while they pass. */
export class Reading {
  /** The digest is of the events after this one. It is set by the first read, unless it was given. */
  start: number | undefined
  readonly #scan: Scan
  readonly #onEvents: ((count: number) => void) | undefined
  readonly #hash = createHash('sha256')
  #batches: AsyncGenerator<Committed[]> | undefined

  constructor(scan: Scan, start: number | undefined, onEvents?: (count: number) => void) {
    this.start = start
    this.#scan = scan
    this.#onEvents = onEvents
  }

  readonly eventsAfter = (after: number): AsyncIterable<Committed> => flattened((this.#batches = this.#read(after)))

  /** Reads what has not been read yet. */
  async digest(): Promise<string> {
    const rest = this.#batches ?? this.#read(0)
    while (!(await rest.next()).done);
    return this.#hash.digest('hex')
  }

  async *#read(after: number): AsyncGenerator<Committed[]> {
    try {
      for await (const { events, damage } of this.#scan((this.start ??= after))) {
        if (damage) throw new Unreadable(describeDamage(damage))
        // A revived thread has another generation. Without the brackets, it does not matter where batches end.
        const rows = events.map((event) => [withoutEnvelope(event), event.eventId, event.version, event.committedAt])
        this.#hash.update(JSON.stringify(rows).slice(1, -1)).update(',')
        this.#onEvents?.(events.length)
        yield events.filter((event) => event.threadSequenceNumber > after)
      }
    } catch (error) {
      throw isDamage(error) ? new Unreadable(error.message) : error
    }
  }
}
