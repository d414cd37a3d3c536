import type { Cursor } from '@journal/core'
import { LRUCache } from 'lru-cache'
import type { Stored, WorkflowThread } from '../events.js'
import type { View } from '../log/view.js'
import { lost, readUnlessLost } from './cursors.js'
import type { Span } from './spans.js'

const CHUNK_EVENTS = 256
const MAX_CHARACTERS = 32 * 2 ** 20
const KEPT_MS = 10_000

/** If `known` stands just before the span, the read checks it too. */
export async function readSpan(thread: WorkflowThread, { cursor }: View, [first, through]: Span, known?: Cursor) {
  const sequenceNumber = first - 1
  const after = known?.sequenceNumber === sequenceNumber ? known : { generation: cursor.generation, sequenceNumber }
  const events = await readUnlessLost(thread, { after, through })
  if (events.length <= through - first) throw lost()
  return events
}

/** Lets a crowd of subscribers catch up on one read of each part. Its events must be copied before they are given out. */
export class SharedReads {
  readonly #reading = new Map<string, Promise<Stored[]>>()
  readonly #chunks = new LRUCache<string, Stored[]>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: (events) => JSON.stringify(events).length,
    ttl: KEPT_MS,
    ttlAutopurge: true,
  })

  /** The events from `position` on, to the end of its chunk or of the span. */
  async from(thread: WorkflowThread, view: View, [first, last]: Span, position: number): Promise<Stored[]> {
    const before = position - 1 - ((position - 1) % CHUNK_EVENTS)
    const chunk: Span = [Math.max(first, before + 1), Math.min(last, before + CHUNK_EVENTS)]
    const key = `${view.state.foldId} ${chunk[0]} ${chunk[1]}`
    let events = this.#chunks.get(key) ?? this.#reading.get(key)
    if (!events) {
      events = readSpan(thread, view, chunk).finally(() => this.#reading.delete(key))
      this.#reading.set(key, events)
      this.#chunks.set(key, await events)
    }
    return (await events).slice(position - chunk[0])
  }
}
