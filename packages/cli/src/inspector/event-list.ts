import type { Committed } from '@journal/core'
import { LRUCache } from 'lru-cache'
import { jsonOf } from '../transcript/text.js'
import { clip } from '../wording.js'
import { formatPlace, type Place } from './address.js'
import { EventSearch } from './event-search.js'
import type { EventLine, SelectedEvent, Slice } from './protocol.js'
import { type Source, shownEvent } from './replay.js'
import { countThrough, itemOf, rangeAround } from './slice.js'

/** A request searches for about this long, and leaves the rest to the next. */
const SEARCH_MS = 150
/** Events that are closer together than this are fetched in one read. */
const NEAR = 64

interface Entry {
  readonly key: string
  readonly line: EventLine
}

/** The raw events of one generation. They stay in the store, and are read as they are asked for. */
export class EventList {
  readonly #source: Source
  readonly #generation: number
  readonly #entries = new LRUCache<number, Entry>({ max: 5000 })
  readonly #searches = new LRUCache<string, EventSearch>({ max: 4 })
  /** Where the ids of an earlier generation are in this one, or 0. */
  readonly #found = new LRUCache<string, number>({ max: 100 })
  readonly #selected = new LRUCache<number, SelectedEvent>({ max: 8 })

  constructor(source: Source, generation: number) {
    this.#source = source
    this.#generation = generation
  }

  async slice(filter: string, through: number, place: Place | undefined, signal: AbortSignal) {
    const search = filter.trim() === '' ? undefined : await this.#search(filter, through, signal)
    const placeAt = place && (await this.#locate(place, signal))
    const countTo = (at: number) => (search ? countThrough(search.matches, at, Number) : at)
    const length = countTo(through)
    const top = placeAt === undefined ? undefined : Math.max(0, Math.min(length, countTo(placeAt)) - 1)
    const [from, to] = rangeAround(top ?? length - 1, length)
    const ats = search?.matches.slice(from, to) ?? Array.from({ length: to - from }, (_, index) => from + index + 1)
    const entries = await this.#entriesAt(ats, signal)
    const slice: Slice<EventLine> = {
      items: entries.map(({ key, line }, index) => itemOf(key, ats[index]!, line)),
      top: top === undefined ? undefined : top - from,
      hasLater: to < length,
      length,
    }
    return { slice, isSearching: search !== undefined && search.end < through }
  }

  async lineAt(at: number, signal: AbortSignal): Promise<EventLine> {
    return (await this.#entriesAt([at], signal))[0]!.line
  }

  /** Gives nothing if the thread has no such event, or it is damaged. */
  async select(place: Place, head: number, signal: AbortSignal): Promise<SelectedEvent | undefined> {
    const at = await this.#locate(place, signal)
    if (at === 0 || at > head || this.#selected.has(at)) return this.#selected.get(at)
    for await (const { events: [stored] = [] } of this.#scan(at - 1, at, signal)) {
      if (!stored) continue
      const event = shownEvent(this.#source, stored)
      this.#selected.set(at, {
        place: formatPlace(this.#generation, at, event.eventId),
        at,
        time: event.committedAt,
        json: JSON.stringify(event, null, 2),
        isPartial: event !== stored,
      })
    }
    return this.#selected.get(at)
  }

  async #locate({ generation, sequenceNumber, key }: Place, signal: AbortSignal): Promise<number> {
    if (generation === this.#generation) return sequenceNumber
    if (key === undefined) return 0
    if (!this.#found.has(key)) {
      const [event] = await this.#source.maintenance.thread(this.#source.key).find([key], { signal })
      this.#found.set(key, event?.threadGeneration === this.#generation ? event.threadSequenceNumber : 0)
    }
    return this.#found.get(key)!
  }

  async #search(filter: string, through: number, signal: AbortSignal): Promise<EventSearch> {
    const search = this.#searches.get(filter) ?? new EventSearch(filter)
    this.#searches.set(filter, search)
    if (search.end >= through) return search
    let stopAt: number | undefined
    for await (const { events = [], damage } of this.#scan(search.end, through, signal)) {
      for (const event of events) search.add(shownEvent(this.#source, event))
      search.end = Math.max(search.end, damage?.last ?? 0)
      if (performance.now() > (stopAt ??= performance.now() + SEARCH_MS)) break
    }
    return search
  }

  async #entriesAt(ats: readonly number[], signal: AbortSignal): Promise<Entry[]> {
    const entries = new Map(ats.map((at) => [at, this.#entries.get(at)]))
    const ranges: [after: number, through: number][] = []
    for (const at of ats.filter((at) => !entries.get(at))) {
      const latest = ranges.at(-1)
      if (latest && at - latest[1] < NEAR) latest[1] = at
      else ranges.push([at - 1, at])
    }
    for (const [after, through] of ranges) {
      for await (const { events = [] } of this.#scan(after, through, signal)) {
        for (const event of events.filter(({ threadSequenceNumber }) => entries.has(threadSequenceNumber))) {
          const entry = entryOf(shownEvent(this.#source, event))
          for (const map of [entries, this.#entries]) map.set(event.threadSequenceNumber, entry)
        }
      }
    }
    return Array.from(entries, ([at, entry]) => entry ?? { key: `damage ${at}`, line: {} })
  }

  #scan(after: number, through: number, signal: AbortSignal) {
    const { maintenance, key } = this.#source
    return maintenance.scan(key, { after: { generation: this.#generation, sequenceNumber: after }, through, signal })
  }
}

function entryOf(event: Committed): Entry {
  // A part of a string would keep all of it in memory.
  const fields = structuredClone(clip(jsonOf(event), 300))
  return { key: event.eventId, line: { type: clip(event.type, 80), time: event.committedAt, fields } }
}
