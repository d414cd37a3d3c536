import type { Catalog, Place } from './catalog.js'
import type { CheckpointEvent, SaverEvent, Serialized, TextEvent, Value, WritesEvent } from './events.js'
import { chainTo, textIn, type Write, writesIn } from './resolve.js'

/** A text of so many changes spans most of its thread. */
const LONG_CHAIN = 16

export interface Source {
  /** Gives the events at these positions, in the same order. With `isSparse`, those between them are of no use. */
  fetch(positions: number[], isSparse?: boolean): Promise<SaverEvent[]>
  /** The whole text at a position, if that is at hand. */
  knownText?(position: number): string | undefined
}

/** What a delta channel is rebuilt from: its last stored value, and the writes since then, oldest first. */
export interface ChannelHistory {
  seed?: Value
  writes: Write[]
}

/** Reads checkpoints, writes and values out of a thread's events. What it gives is shared, and must not be changed. */
export class Reader {
  readonly catalog: Catalog
  readonly #source: Source

  constructor(catalog: Catalog, source: Source) {
    this.catalog = catalog
    this.#source = source
  }

  static of(catalog: Catalog, events: readonly SaverEvent[]): Reader {
    return new Reader(catalog, { fetch: async (positions) => positions.map((position) => events[position - 1]!) })
  }

  async checkpoint({ at }: Place): Promise<CheckpointEvent> {
    return (await this.#source.fetch([at!]))[0] as CheckpointEvent
  }

  /** In the order in which LangGraph applies them. */
  async writes(place: Place): Promise<Write[]> {
    return writesIn((await this.#source.fetch([...place.writes])) as WritesEvent[])
  }

  async value({ at, text, ...encoding }: Value): Promise<Serialized> {
    return { ...encoding, text: text ?? (await this.text(at!)) }
  }

  async text(position: number): Promise<string> {
    const known = this.#source.knownText?.(position)
    if (known !== undefined) return known
    const chain = chainTo(position, (at) => this.catalog.textAt(at))
    return textIn((await this.#source.fetch(chain, chain.length >= LONG_CHAIN)) as TextEvent[])
  }

  /** Walks back from a checkpoint's parent. With each ancestor come the channels that had no value before it. */
  async *ancestors(place: Place, channels: Iterable<string>): AsyncGenerator<[Place, Set<string>, CheckpointEvent]> {
    const open = new Set(channels)
    // A caller of `put` chooses the parents, and so can make a circle.
    const passed = new Set([place])
    for (
      let at = this.catalog.parentOf(place);
      at && open.size > 0 && !passed.has(at);
      at = this.catalog.parentOf(at)
    ) {
      passed.add(at)
      const event = await this.checkpoint(at)
      yield [at, open, event]
      for (const [channel] of event.serverOnly.values) open.delete(channel)
    }
  }

  async histories(place: Place | undefined, channels: string[]): Promise<Map<string, ChannelHistory>> {
    const histories = new Map(channels.map((channel): [string, ChannelHistory] => [channel, { writes: [] }]))
    if (!place) return histories
    for await (const [ancestor, open, { serverOnly }] of this.ancestors(place, channels)) {
      for (const write of (await this.writes(ancestor)).reverse()) {
        if (open.has(write.channel)) histories.get(write.channel)!.writes.push(write)
      }
      for (const [channel, value] of serverOnly.values) if (open.has(channel)) histories.get(channel)!.seed = value
    }
    for (const { writes } of histories.values()) writes.reverse()
    return histories
  }
}
