import { getHeapStatistics } from 'node:v8'
import type { Cursor, ResetReason } from '@journal/core'
import { EventList } from './event-list.js'
import { Replay, type Source } from './replay.js'
import { RowSearch } from './row-search.js'

/** So many of a long thread's newest events are read first. */
const NEWEST_EVENTS = 2000
const FULLEST_HEAP = 0.6

/** What part of the memory that the process may have is in use. */
export function heapInUse(): number {
  const { used_heap_size, heap_size_limit } = getHeapStatistics()
  return used_heap_size / heap_size_limit
}

/** All that is known of one generation of a thread. Its newest events stand in for it until the whole has been read. */
export class Generation {
  readonly events: EventList
  readonly search = new RowSearch()
  /** Unset if the thread does not fit in memory. */
  whole: Replay | undefined
  newest: Replay | undefined
  readonly #firstHead: Cursor

  constructor(source: Source, head: Cursor) {
    const { generation, sequenceNumber } = (this.#firstHead = head)
    this.events = new EventList(source, generation)
    this.whole = new Replay(source, { generation, sequenceNumber: 0 })
    if (sequenceNumber > NEWEST_EVENTS) {
      this.newest = new Replay(source, { generation, sequenceNumber: sequenceNumber - NEWEST_EVENTS })
    }
  }

  get head(): Cursor {
    const { generation, sequenceNumber } = this.#firstHead
    return { generation, sequenceNumber: Math.max(sequenceNumber, ...this.#replays.map(({ end }) => end)) }
  }

  get isReading(): boolean {
    return (this.whole ?? this.newest)!.end < this.head.sequenceNumber
  }

  get isOffline(): boolean {
    return this.#replays.some(({ isOffline }) => isOffline)
  }

  /** Resolves with why the generation ended, or with nothing once it is stopped. */
  follow(): Promise<ResetReason | undefined> {
    return new Promise((resolve, reject) => {
      for (const replay of this.#replays) {
        const onEnd = (reason?: ResetReason) => this.#replays.includes(replay) && resolve(reason)
        replay.follow(() => this.#dropOne()).then(onEnd, reject)
      }
    })
  }

  stop(): void {
    for (const replay of this.#replays) replay.stop()
  }

  get #replays(): Replay[] {
    return [this.newest, this.whole].filter((replay) => replay !== undefined)
  }

  #dropOne(): void {
    if (!this.whole || !this.newest) return
    const dropped = !this.isReading ? 'newest' : heapInUse() > FULLEST_HEAP ? 'whole' : undefined
    if (!dropped) return
    this[dropped]!.stop()
    this[dropped] = undefined
  }
}
