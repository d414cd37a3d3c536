import { type Entry, entryOf, type TextEntry } from '../stored/catalog.js'
import type { CheckpointEvent, SaverEvent, Serialized, Value, WritesEvent } from '../stored/events.js'
import type { Piece } from '../stored/pieces.js'
import type { Reader } from '../stored/reader.js'
import { difference } from './difference.js'

/** A text up to this length is stored in place. */
const MAX_INLINE = 256
/** A text may rest on others while reading them all costs at most this many times its length. */
const MAX_COST_RATIO = 4
/** A change may take this share of its text's size. A smaller saving is not worth a read of the base. */
const MAX_CHANGE_RATIO = 3 / 4
/** How many of the latest events are searched for a like text, and how many of those are compared. */
const RECENT_EVENTS = 64
const RECENT_TRIES = 2
// At up to six bytes a character, each of these keeps an event far below the default limit.
const MAX_PART = 2 ** 19
const MAX_WRITES = 1000

export type NewWrite = Omit<WritesEvent['serverOnly']['writes'][number], 'value'> & { value: Serialized }

/** The events of one append. They name positions, so they may be stored only directly after `start`. */
export class Draft {
  readonly reader: Reader
  readonly events: SaverEvent[] = []
  /** The whole texts that it adds, by position. */
  readonly texts = new Map<number, string>()
  size = 0
  readonly #start: number
  readonly #entries: Entry[] = []

  constructor(reader: Reader, start: number) {
    this.reader = reader
    this.#start = start
  }

  addCheckpoint(event: Omit<CheckpointEvent, 'type'>): void {
    this.#add({ type: 'LANGGRAPH_CHECKPOINT', ...event })
  }

  async addWrites(task: Omit<WritesEvent, 'type' | 'serverOnly'>, given: NewWrite[]): Promise<void> {
    const { catalog } = this.reader
    const own = catalog.find(task.namespace, task.id)
    const place = own?.at ? own : catalog.find(task.namespace)
    const former = new Map(place && (await this.reader.checkpoint(place)).serverOnly.values)
    const writes = []
    for (const write of given)
      writes.push({ ...write, value: await this.store(write.value, former.get(write.channel)) })
    for (let n = 0; n < writes.length; n += MAX_WRITES) {
      this.#add({ type: 'LANGGRAPH_WRITES', ...task, serverOnly: { writes: writes.slice(n, n + MAX_WRITES) } })
    }
  }

  /** Stores a value as a change to `former`, or to a recent text that is more like it, as a subgraph's input is. */
  async store({ text, ...encoding }: Serialized, former?: Value): Promise<Value> {
    if (text.length <= MAX_INLINE) return { ...encoding, text }
    // A node that returns a whole value has just written the very text that its channel now holds.
    const [twin] = this.#recent(text.length)
    if (twin?.length === text.length && (await this.#textAt(twin.at)) === text) return { ...encoding, at: twin.at }
    let best: { base?: number; pieces: Piece[]; size: number } = { pieces: [text], size: text.length }
    for (const base of this.#basesFor(text.length, former?.at)) {
      const baseText = await this.#textAt(base)
      if (baseText === text) return { ...encoding, at: base }
      const pieces = difference(baseText, text)
      const size = pieces.reduce((sum: number, piece) => sum + weightOf(piece), 0)
      if (size < Math.min(best.size, MAX_CHANGE_RATIO * text.length)) best = { base, pieces, size }
      if (size < text.length / 16) break
    }
    // A slice would keep its whole text in memory for as long as the event is cached.
    for (const [n, pieces] of structuredClone(inParts(best.pieces)).entries()) {
      this.#add({
        type: 'LANGGRAPH_TEXT',
        ...(n > 0 ? { continues: true } : { base: best.base }),
        serverOnly: { pieces },
      })
    }
    this.texts.set(this.#end, text)
    return { ...encoding, at: this.#end }
  }

  get #end(): number {
    return this.#start + this.events.length
  }

  #add(event: SaverEvent): void {
    this.events.push(event)
    const entry = entryOf(event, this.#end, (at) => this.#entryAt(at) as TextEntry)
    this.#entries.push(entry)
    this.size += entry.size
  }

  #entryAt(position: number): Entry | undefined {
    return position > this.#start
      ? this.#entries[position - this.#start - 1]
      : this.reader.catalog.entries[position - 1]
  }

  #textAt(position: number): Promise<string> | string {
    return this.texts.get(position) ?? this.reader.text(position)
  }

  /** The latest texts, from the nearest in length. */
  #recent(length: number): (TextEntry & { at: number })[] {
    const recent = []
    for (let at = this.#end, isPart = false; at > Math.max(0, this.#end - RECENT_EVENTS); at--) {
      const entry = this.#entryAt(at)!
      if (entry.kind === 'text' && !isPart) recent.push({ ...entry, at })
      isPart = entry.kind === 'text' && entry.continues === true
    }
    return recent.sort((a, b) => Math.abs(a.length - length) - Math.abs(b.length - length))
  }

  #basesFor(length: number, former: number | undefined): number[] {
    const most = MAX_COST_RATIO * length
    const isSpent = former !== undefined && (this.#entryAt(former) as TextEntry).cost > most
    // The texts just before a spent one would only put off the fresh start, with ever larger changes.
    const others = this.#recent(length).filter(({ at, cost }) => at !== former && cost <= (isSpent ? most / 2 : most))
    return [...(former && !isSpent ? [former] : []), ...others.slice(0, RECENT_TRIES).map(({ at }) => at)]
  }
}

function weightOf(piece: Piece): number {
  return typeof piece === 'string' ? piece.length : 32
}

function inParts(pieces: Piece[]): Piece[][] {
  const parts: Piece[][] = []
  let room = 0
  for (const whole of pieces) {
    for (let at = 0; at < weightOf(whole); at += MAX_PART) {
      const piece = typeof whole === 'string' ? whole.slice(at, at + MAX_PART) : whole
      if (weightOf(piece) > room) {
        parts.push([])
        room = MAX_PART
      }
      parts.at(-1)!.push(piece)
      room -= weightOf(piece)
    }
  }
  return parts
}
