import type { SaverEvent } from './events.js'
import { lengthOf } from './pieces.js'

/** What is known of an event without its content, whose `size` is in characters. */
export type Entry = { size: number } & (
  | { kind: 'checkpoint'; namespace: string; id: string; parent?: string; behind?: true; pruned?: true }
  | { kind: 'writes'; namespace: string; id: string }
  | TextEntry
  | { kind: 'descriptor' }
)

/** `cost` is the work of reading the text through all that it rests on, in characters. */
export type TextEntry = { kind: 'text'; base?: number; continues?: true; length: number; cost: number }

/** Where a checkpoint and its writes are. Writes may come first, and then there is no `at` yet. */
export interface Place {
  readonly namespace: string
  readonly id: string
  at?: number
  parent?: string | undefined
  pruned?: boolean
  readonly writes: number[]
}

/** What one more event adds to the cost of a text. */
const EVENT_COST = 200

/** Says where everything in a thread is. */
export class Catalog {
  /** One for each event, from position 1. */
  readonly entries: Entry[] = []
  readonly #namespaces = new Map<string, { places: Map<string, Place>; latest?: Place }>()

  /** It may be given an event twice. */
  add(event: SaverEvent, position: number): this {
    return position <= this.entries.length ? this : this.addEntry(entryOf(event, position, (at) => this.textAt(at)))
  }

  addEntry(entry: Entry): this {
    const position = this.entries.push(entry)
    if (entry.kind === 'text' || entry.kind === 'descriptor') return this
    const { namespace, id } = entry
    if (!this.#namespaces.has(namespace)) this.#namespaces.set(namespace, { places: new Map() })
    const known = this.#namespaces.get(namespace)!
    if (!known.places.has(id)) known.places.set(id, { namespace, id, writes: [] })
    const place = known.places.get(id)!
    if (entry.kind === 'writes') place.writes.push(position)
    else {
      Object.assign(place, { at: position, parent: entry.parent, pruned: entry.pruned })
      if (!entry.behind) known.latest = place
    }
    return this
  }

  textAt(position: number): TextEntry {
    return this.entries[position - 1] as TextEntry
  }

  /** With no `id`, the namespace's latest. */
  find(namespace: string, id?: string): Place | undefined {
    const known = this.#namespaces.get(namespace)
    return id ? known?.places.get(id) : known?.latest
  }

  parentOf({ namespace, parent }: Pick<Place, 'namespace' | 'parent'>): Place | undefined {
    const place = parent ? this.find(namespace, parent) : undefined
    return place?.at ? place : undefined
  }

  namespaces(): string[] {
    return [...this.#namespaces.keys()]
  }

  placesIn(namespace: string): Place[] {
    return [...(this.#namespaces.get(namespace)?.places.values() ?? [])]
  }
}

/** Whether there is a checkpoint to load. */
export function isWhole(place: Place | undefined): place is Place {
  return place?.at !== undefined && !place.pruned
}

export function newestFirst(a: { id: string }, b: { id: string }): number {
  return a.id < b.id ? 1 : a.id > b.id ? -1 : 0
}

export function entryOf(event: SaverEvent, position: number, textAt: (position: number) => TextEntry): Entry {
  if (!('serverOnly' in event)) return { kind: 'descriptor', size: JSON.stringify(event.metadata ?? {}).length }
  const size = JSON.stringify(event.serverOnly).length
  if (event.type === 'LANGGRAPH_TEXT') {
    const { base, continues } = event
    const before = continues ? textAt(position - 1) : { length: 0, cost: base ? textAt(base).cost : 0 }
    const length = event.serverOnly.pieces.reduce((sum: number, piece) => sum + lengthOf(piece), before.length)
    return { kind: 'text', size, base, continues, length, cost: before.cost + size + EVENT_COST }
  }
  const { namespace, id } = event
  if (event.type === 'LANGGRAPH_WRITES') return { kind: 'writes', size, namespace, id }
  const pruned = event.serverOnly.details ? undefined : true
  return { kind: 'checkpoint', size, namespace, id, parent: event.parent, behind: event.behind, pruned }
}
