import { Listeners } from '../async/listeners.js'
import type { AnyEvent, BaseEvent, Committed, Cursor, Marks, Proposed } from '../values/event-types.js'
import { fingerprintOf } from '../values/fingerprint.js'
import { cloneJson } from '../values/json.js'
import { MIB } from '../values/limits.js'
import { type Origin, pinned } from '../values/pin.js'
import type { AppendResult, Chain, Receiver } from '../write/calls.js'
import { type Audience, UnheardFailure } from './unheard-failure.js'

export interface PublishOptions {
  /** Marks to set in the commit that holds this event. */
  setMarks?: Marks | undefined
}

/** Where a publisher's events go. */
interface Sink extends Audience {
  readonly origin?: Origin
  /** Returns the event's size. It throws for a bad event; otherwise the receiver hears of it later, in order. */
  send(event: unknown, options: PublishOptions | undefined, chain: Chain, receiver: Receiver<AppendResult>): number
  lengthenLast?(chain: Chain, text: string): boolean
  /** Hears that someone waits for events which are sent and not yet settled. */
  hurry?(): void
  head(): Promise<Cursor>
}

const BUFFER_EVENTS = 4096
const BUFFER_SIZE = 4 * MIB
const ROOM = Promise.resolve()

/**
 * Appends events without waiting for each, then hands the committed values to its listeners, in order, once.
 *
 * While 16 or more publishers of a journal stream at once, their commits wait for each other, for up to 50 ms.
 */
export class Publisher<Event extends BaseEvent = AnyEvent> {
  readonly #sink: Sink
  readonly #chain: Chain = {}
  readonly #listeners = new Listeners<Committed<Event>>()
  /** By how many events must have settled. */
  readonly #flushes = new Map<number, (() => void)[]>()
  #sent = 0
  #settled = 0
  #bufferedSize = 0
  #room: { promise: Promise<void>; resolve(): void } | undefined
  #badEvent: { error: unknown } | undefined
  readonly #unheard: UnheardFailure

  /** @internal */
  constructor(sink: Sink) {
    this.#sink = sink
    this.#unheard = new UnheardFailure(sink)
  }

  /**
   * Queues an event, and resolves when there is room for the next, which is usually at once. Only `flush` says that it
   * committed.
   * @throws `INVALID_EVENT` or `LIMIT_EXCEEDED` if the event is refused, and the error of any earlier event or commit
   *   that failed.
   * @example
   * await using publisher = thread.publisher()
   * await publisher.publish({ type: 'TOKEN', text: 'Hi' }, { setMarks: { phase: 'answering' } })
   */
  publish(event: Proposed<Event>, options?: PublishOptions): Promise<void> {
    try {
      this.#throwIfFailed()
      const size: number = this.#sink.send(event, options, this.#chain, {
        resolve: (result) => this.#committed(result, size),
        reject: (error) => {
          this.#chain.failure ??= { error }
          this.#unheard.failed(error)
          this.#release(size)
        },
      })
      this.#sent++
      this.#bufferedSize += size
    } catch (error) {
      this.#badEvent ??= { error }
      this.#unheard.failed(error)
      return this.#unheard.watch(Promise.reject(error))
    }
    return this.#isFull() ? this.#waitForRoom() : ROOM
  }

  /**
   * Resolves, once all that was published so far is committed, with the position of the last of it.
   * @throws `MARK_CONFLICT` if `requireMarks` stopped holding, or `THREAD_DELETED` after a delete.
   * @throws `CURSOR_CONFLICT` if the store has lost the publisher's last event.
   * @throws `INVALID_EVENT`, `EVENT_ID_CONFLICT` or `LIMIT_EXCEEDED` if an event was refused.
   * @example
   * const publisher = thread.publisher()
   * await publisher.publish({ type: 'TOKEN', text: 'Hi' })
   * console.log(await publisher.flush()) // { generation: 1, sequenceNumber: 2 }
   */
  flush(): Promise<Cursor> {
    return this.#unheard.watch(this.#flush())
  }

  /**
   * Calls `listener` with each event once it is committed, unless it was in the thread already. Returns the function
   * that unsubscribes.
   * @example
   * await using publisher = thread.publisher()
   * publisher.subscribe((event) => console.log(event.threadSequenceNumber, event.text))
   * await publisher.publish({ type: 'TOKEN', text: 'Hi' })
   */
  subscribe(listener: (event: Committed<Event>) => unknown): () => void {
    return this.#listeners.add(listener)
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.flush()
  }

  /** @internal */
  lengthenLast(text: string): boolean {
    const isPending = this.#settled < this.#sent && !this.#chain.failure && !this.#badEvent
    return isPending && this.#sink.lengthenLast?.(this.#chain, text) === true
  }

  async #flush(): Promise<Cursor> {
    if (this.#settled < this.#sent) {
      this.#sink.hurry?.()
      const waiting = this.#flushes.get(this.#sent) ?? []
      this.#flushes.set(this.#sent, waiting)
      await new Promise<void>((resolve) => waiting.push(resolve))
    }
    this.#throwIfFailed()
    const { last } = this.#chain
    if (!last) return this.#sink.head()
    return pinned(last.threadGeneration, last.threadSequenceNumber, fingerprintOf(last), this.#sink.origin)
  }

  #committed({ events, cursor, duplicates }: AppendResult, size: number): void {
    this.#chain.generation ??= cursor.generation
    const previous = this.#chain.last
    if (previous?.threadGeneration !== cursor.generation || previous.threadSequenceNumber < cursor.sequenceNumber)
      this.#chain.last = events[0]!
    if (duplicates === 0) this.#listeners.emit(() => cloneJson(events[0] as Committed<Event>))
    this.#release(size)
  }

  #release(size: number): void {
    this.#settled++
    this.#bufferedSize -= size
    const flushes = this.#flushes.get(this.#settled)
    if (flushes) {
      this.#flushes.delete(this.#settled)
      for (const resolve of flushes) resolve()
    }
    if (this.#room && !this.#isFull()) {
      this.#room.resolve()
      this.#room = undefined
    }
  }

  #isFull(): boolean {
    return this.#sent - this.#settled >= BUFFER_EVENTS || this.#bufferedSize >= BUFFER_SIZE
  }

  #waitForRoom(): Promise<void> {
    if (!this.#room) {
      this.#sink.hurry?.()
      let resolve!: () => void
      const freed = new Promise<void>((onFreed) => (resolve = onFreed))
      this.#room = { promise: this.#unheard.watch(freed.then(() => this.#throwIfFailed())), resolve }
    }
    return this.#room.promise
  }

  #throwIfFailed(): void {
    const failure = this.#chain.failure ?? this.#badEvent
    if (failure) throw failure.error
  }
}

/**
 * Adds to the `text` of the last event in place of publishing another, if that event waits for a crowd anyway. It is for
 * a layer whose own schema takes any text there.
 */
export function lengthenLast(publisher: Publisher<any>, text: string): boolean {
  return publisher.lengthenLast(text)
}
