import type { Cursor, Thread } from '@journal/core'
import { LRUCache } from 'lru-cache'
import type { Catalog } from './stored/catalog.js'
import type { SaverEvent } from './stored/events.js'

/** What the objects of an event take beside its text. */
const EVENT_BYTES = 600
/** A read goes on backwards through this much that was not asked for, since chains and histories run that way. */
const READ_ON_SIZE = 128 * 1024
const ENVELOPE_SIZE = 200

/** The events and texts that a saver used last, of all its threads. A catalog stands for one history, so they never go stale. */
export class EventCache {
  readonly #events: LRUCache<string, SaverEvent>
  readonly #texts: LRUCache<string, string>
  readonly #names = new WeakMap<Catalog, number>()
  #lastName = 0

  constructor(maxBytes: number) {
    const maxSize = Math.ceil(maxBytes / 2)
    this.#events = new LRUCache({ maxSize })
    this.#texts = new LRUCache({ maxSize, sizeCalculation: (text) => 2 * text.length + EVENT_BYTES })
  }

  keep(catalog: Catalog, position: number, event: SaverEvent): void {
    this.#events.set(this.#key(catalog, position), event, {
      size: 2 * catalog.entries[position - 1]!.size + EVENT_BYTES,
    })
  }

  /** Keeps a text that was just stored in place of its base, since the next change will be to this one. */
  keepText(catalog: Catalog, position: number, text: string): void {
    const { base } = catalog.textAt(position)
    if (!base) return
    this.#texts.delete(this.#key(catalog, base))
    this.#texts.set(this.#key(catalog, position), text)
  }

  text(catalog: Catalog, position: number): string | undefined {
    return this.#texts.get(this.#key(catalog, position))
  }

  async fetch(
    thread: Thread<SaverEvent>,
    catalog: Catalog,
    head: Cursor,
    positions: number[],
    isSparse = false,
  ): Promise<SaverEvent[]> {
    const found = new Map(positions.map((position) => [position, this.#events.get(this.#key(catalog, position))]))
    const isMissing = (position: number) => found.has(position) && !found.get(position)
    for (const through of positions.filter(isMissing).sort((a, b) => b - a)) {
      if (!isMissing(through)) continue
      let after = through
      for (let spare = READ_ON_SIZE; after > 0; after--) {
        spare = isMissing(after) ? READ_ON_SIZE : spare - catalog.entries[after - 1]!.size - ENVELOPE_SIZE
        if (spare < 0) break
      }
      const at = (sequenceNumber: number) => ({ generation: head.generation, sequenceNumber })
      for await (const { events } of thread.read({ after: at(after), through: at(through) })) {
        const kept = isSparse ? events.filter((each) => found.has(each.threadSequenceNumber)) : events
        // The strings of a stored event may be slices of its frame, which would all stay in memory.
        for (const event of structuredClone(kept)) {
          this.keep(catalog, event.threadSequenceNumber, event)
          if (found.has(event.threadSequenceNumber)) found.set(event.threadSequenceNumber, event)
        }
      }
    }
    return positions.map((position) => found.get(position)!)
  }

  #key(catalog: Catalog, position: number): string {
    if (!this.#names.has(catalog)) this.#names.set(catalog, ++this.#lastName)
    return `${this.#names.get(catalog)}:${position}`
  }
}
