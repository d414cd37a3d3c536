import { InvalidArgumentError } from '@journal/core'
import type { CheckpointEvent, SaverEvent, TextEvent, Value, WritesEvent } from './events.js'
import { messagesIn, type StoredMessage } from './messages.js'
import { lengthOf } from './pieces.js'
import { chainTo, textIn, writesIn } from './resolve.js'

const CHANNEL = 'messages'

/**
 * Follows the `messages` channel of the root graph's latest checkpoint, event by event. A message that is appended costs
 * only its own size. Where a list rests on events that it was not given, it goes by what the tasks wrote.
 */
export class MessageReader {
  /** Empty if the graph has no such channel, or a serializer that does not write JSON. */
  readonly messages: StoredMessage[] = []
  readonly #ids = new Set<string | undefined>()
  readonly #texts = new Map<number, TextEvent>()
  /** The positions of the texts whose every part it has. */
  readonly #wholeTexts = new Set<number>()
  readonly #checkpoints = new Map<string | undefined, { parent: string | undefined; value: Value | undefined }>()
  readonly #writes = new Map<string | undefined, WritesEvent[]>()
  #latest: string | undefined
  /** Leading messages that the event in hand has left alone. */
  #kept = 0

  /**
   * Gives how many of the first `messages` are as they were.
   * @example
   * import { langgraphEvents, MessageReader } from '@journal/langgraph/stored'
   * import { Journal, memoryStore } from '@journal/memory'
   *
   * const journal = new Journal(memoryStore(), { events: langgraphEvents })
   * const { events } = await journal.thread({ sessionId: 'trip', threadId: 'langgraph' }).read().toArray()
   * const reader = new MessageReader()
   * for (const event of events) {
   *   const kept = reader.add(event, event.threadSequenceNumber)
   *   console.log(reader.messages.slice(kept))
   * }
   */
  add(event: SaverEvent, position: number): number {
    this.#kept = this.messages.length
    if (event.type === 'LANGGRAPH_TEXT' && (event.base ?? 0) < position) this.#addText(event, position)
    if (event.type === 'LANGGRAPH_WRITES' && event.namespace === '') this.#addWrites(event)
    if (event.type === 'LANGGRAPH_CHECKPOINT' && event.namespace === '') this.#addCheckpoint(event)
    return this.#kept
  }

  /**
   * Gives `undefined` for a value that is not JSON, or that rests on an event which it was not given.
   * @example
   * import { MessageReader } from '@journal/langgraph/stored'
   *
   * console.log(new MessageReader().read({ text: '{"day":"Friday"}' })) // { day: 'Friday' }
   */
  read(value: Value | undefined): any {
    if (!value || value.type || value.base64) return undefined
    const textAt = (position: number) => this.#texts.get(position)!
    return parsed(() => value.text ?? textIn(chainTo(value.at!, textAt).map(textAt)))
  }

  #addText(event: TextEvent, position: number): void {
    this.#texts.set(position, event)
    const restsOn = event.continues ? position - 1 : event.base
    if (!restsOn || this.#wholeTexts.has(restsOn)) this.#wholeTexts.add(position)
  }

  #isWhole(value: Value | undefined): boolean {
    return value !== undefined && (value.at === undefined || this.#wholeTexts.has(value.at))
  }

  #addWrites(event: WritesEvent): void {
    if (!event.serverOnly.writes.some(({ channel }) => channel === CHANNEL)) return
    this.#writes.set(event.id, [...(this.#writes.get(event.id) ?? []), event])
    const isLate = event.id !== this.#latest && this.#checkpoints.has(event.id)
    if (isLate && !this.#checkpoints.get(this.#latest)?.value) this.#rebuild()
  }

  #addCheckpoint({ id, parent, behind, serverOnly }: CheckpointEvent): void {
    const value = serverOnly.values.find(([channel]) => channel === CHANNEL)?.[1]
    const before = this.#checkpoints.get(this.#latest)?.value
    const follows = parent === this.#latest && parent !== id
    this.#checkpoints.set(id, { parent, value })
    if (behind) return
    this.#latest = id
    if (!value && follows && parent !== undefined) return this.#applyWritesOf(parent)
    const appended = value && before && this.#appended(before, value)
    if (appended) this.#push(messagesIn(appended))
    else if (value && !this.#isWhole(value)) this.#applyWritesOf(parent)
    else this.#rebuild()
  }

  /** What a list has gained at its end, if its text shows that nothing else has changed. */
  #appended(before: Value, value: Value): unknown[] | undefined {
    if (before.at === undefined || before.type || value.type || value.base64) return undefined
    if (value.at === before.at) return []
    const [base, text] = [this.#texts.get(before.at), this.#texts.get(value.at!)]
    if (!base || base.continues || text?.base !== before.at || text.continues) return undefined
    const length = base.serverOnly.pieces.reduce((sum: number, piece) => sum + lengthOf(piece), 0)
    const [start, end, ...more] = text.serverOnly.pieces
    const keepsAll = Array.isArray(start) && start[0] === 0 && start[1] === length - 1 && more.length === 0
    return keepsAll && typeof end === 'string' && end[0] === ',' ? parsed(() => `[${end.slice(1)}`) : undefined
  }

  /** A delta channel is its last stored value, with the writes of each checkpoint since. */
  #rebuild(): void {
    // A caller of `put` chooses the parents, and so can make a circle.
    const passed = new Set([this.#latest])
    let checkpoint = this.#checkpoints.get(this.#latest)
    while (
      checkpoint &&
      !this.#isWhole(checkpoint.value) &&
      !passed.has(checkpoint.parent) &&
      this.#checkpoints.has(checkpoint.parent)
    ) {
      passed.add(checkpoint.parent)
      checkpoint = this.#checkpoints.get(checkpoint.parent)
    }
    const seed = this.read(checkpoint?.value)
    this.#reset(messagesIn(seed?.type === 'delta_snapshot' ? seed.value : seed))
    for (const id of [...passed].slice(1).reverse()) this.#applyWritesOf(id)
  }

  /** A delta channel's reducer is code, which is not stored. This is the rule of LangGraph's own for messages. */
  #applyWritesOf(checkpointId: string | undefined): void {
    for (const { channel, value } of writesIn(this.#writes.get(checkpointId) ?? [])) {
      const written = channel === CHANNEL ? this.read(value) : undefined
      if (written?.__overwrite__) this.#reset([])
      for (const message of messagesIn(written?.__overwrite__ ?? written)) {
        const { id, role } = message
        if (role === 'remove') this.#reset(this.messages.filter((each) => each.id !== id && id !== '__remove_all__'))
        else if (id === undefined || !this.#ids.has(id)) this.#push([message])
        else this.#reset(this.messages.map((each) => (each.id === id ? message : each)))
      }
    }
  }

  #reset(messages: StoredMessage[]): void {
    this.#kept = this.messages.length = 0
    this.#ids.clear()
    this.#push(messages)
  }

  #push(messages: StoredMessage[]): void {
    for (const message of messages) {
      this.messages.push(message)
      this.#ids.add(message.id)
    }
  }
}

function parsed(textOf: () => string): any {
  try {
    return JSON.parse(textOf(), (_key, value) => (value?.lc === 2 && value.type === 'undefined' ? undefined : value))
  } catch {
    return undefined
  }
}

/**
 * The messages at the root graph's latest checkpoint, from all of a thread's events.
 * @example
 * import { langgraphEvents, latestMessages } from '@journal/langgraph/stored'
 * import { Journal, memoryStore } from '@journal/memory'
 *
 * const journal = new Journal(memoryStore(), { events: langgraphEvents })
 * const { events } = await journal.thread({ sessionId: 'trip', threadId: 'langgraph' }).read().toArray()
 * for (const { role, content } of await latestMessages(events)) console.log(role, content)
 */
export async function latestMessages(
  events: readonly { type: string; threadSequenceNumber: number }[],
): Promise<StoredMessage[]> {
  if (events.some((event, n) => event.threadSequenceNumber !== n + 1)) {
    throw new InvalidArgumentError("Give all the events of a saver's thread, from the first.")
  }
  const reader = new MessageReader()
  for (const event of events) reader.add(event as unknown as SaverEvent, event.threadSequenceNumber)
  return reader.messages
}
