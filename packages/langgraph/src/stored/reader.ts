import { Buffer } from 'node:buffer'
import type { Catalog, Place } from './catalog.js'
import type { CheckpointEvent, SaverEvent, Serialized, TextEvent, Value, WritesEvent } from './events.js'
import { textAfter } from './pieces.js'

/** Gives the events at these positions, in the same order. */
export type Fetch = (positions: number[]) => Promise<SaverEvent[]>

export type Write = Pick<WritesEvent, 'taskId' | 'taskPath'> & WritesEvent['serverOnly']['writes'][number]

/** What a delta channel is rebuilt from: its last stored value, and the writes since then, oldest first. */
export interface ChannelHistory {
  seed?: Value
  writes: Write[]
}

/** Reads checkpoints, writes and values out of a thread's events. What it gives is shared, and must not be changed. */
export class Reader {
  readonly catalog: Catalog
  readonly #fetch: Fetch

  constructor(catalog: Catalog, fetch: Fetch) {
    this.catalog = catalog
    this.#fetch = fetch
  }

  static of(catalog: Catalog, events: readonly SaverEvent[]): Reader {
    return new Reader(catalog, async (positions) => positions.map((position) => events[position - 1]!))
  }

  async checkpoint({ at }: Place): Promise<CheckpointEvent> {
    return (await this.#fetch([at!]))[0] as CheckpointEvent
  }

  /** In the order in which LangGraph applies them. */
  async writes(place: Place): Promise<Write[]> {
    const settled = new Map<string, Write>()
    for (const { taskId, taskPath, serverOnly } of (await this.#fetch([...place.writes])) as WritesEvent[]) {
      for (const write of serverOnly.writes) {
        const key = `${write.index}:${taskId}`
        if (write.index < 0 || !settled.has(key)) settled.set(key, { taskId, taskPath, ...write })
      }
    }
    return [...settled.values()].sort(
      (a, b) => byCodePoint(a.taskPath, b.taskPath) || byCodePoint(a.taskId, b.taskId) || a.index - b.index,
    )
  }

  async value({ at, text, ...encoding }: Value): Promise<Serialized> {
    return { ...encoding, text: text ?? (await this.text(at!)) }
  }

  async text(position: number): Promise<string> {
    const positions: number[] = []
    for (let at: number | undefined = position; at; ) {
      positions.push(at)
      const { continues, base } = this.catalog.textAt(at)
      at = continues ? at - 1 : base
    }
    const chain: TextEvent['serverOnly']['pieces'][] = []
    for (const { continues, serverOnly } of (await this.#fetch(positions.reverse())) as TextEvent[]) {
      chain.push(continues ? chain.pop()!.concat(serverOnly.pieces) : serverOnly.pieces)
    }
    return textAfter(chain)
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

function byCodePoint(a: string, b: string): number {
  return a === b ? 0 : Buffer.compare(Buffer.from(a), Buffer.from(b))
}
