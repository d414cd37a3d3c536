import { assertCursorValid } from '../access/cursor-check.js'
import { namingThread } from '../access/name-thread.js'
import { assertEventAt, fingerprintOfEvent, isUnchanged } from '../access/read-after.js'
import { abortable } from '../async/abort.js'
import { markHandled } from '../async/mark-handled.js'
import type { ThreadContext } from '../engine/engine.js'
import { identityIn } from '../format/frame.js'
import { unpackedSize } from '../format/packed-frame.js'
import { lastOf } from '../store/frame-range.js'
import type { Awaitable, Page, StoredFrame, ThreadState } from '../store/session-store.js'
import { markFailed, startSpan } from '../telemetry.js'
import { checkFunction, checkOptions } from '../values/arguments.js'
import type { AnyEvent, BaseEvent, Batch, Committed, Cursor, Delivery } from '../values/event-types.js'
import { fingerprintOf } from '../values/fingerprint.js'
import { pinned } from '../values/pin.js'
import { Decoder } from './decode.js'
import { PAGE_BYTES, PAGE_EVENTS } from './page.js'
import { batchSizeOf, openRange, type Range, READ_OPTIONS, type ReadOptions } from './range.js'

/** Yields the frames of a range page by page, with the position that each should reach, reading one page ahead. */
export async function* pagesOf(
  context: ThreadContext,
  { after, end, page: firstPage }: Range,
  signal: AbortSignal | undefined,
): AsyncGenerator<{ frames: readonly StoredFrame[]; reaches: number }> {
  const { backend } = context.engine
  const { generation } = firstPage.state
  async function readOn({ state, frames }: Page, position: number, through: number): Promise<Page> {
    const page = await backend.read(context, position, through, PAGE_BYTES, { signal })
    assertCursorValid({ generation, sequenceNumber: end }, page.state)
    if (isUnchanged(state, page.state)) return page
    // The thread has moved, which a store that went back and grew again would also have done.
    const seen = fingerprintOfEvent(identityIn(frames.at(-1), position))
    if (seen) await assertEventAt(backend, context, { generation, sequenceNumber: position }, seen, { signal })
    return page
  }
  let upcoming: Awaitable<Page> = firstPage
  for (let position = after, asked = after + 1; position < end; ) {
    const page: Page = await upcoming
    const last = page.frames.at(-1)
    // With no frames, all that was asked for is missing.
    position = Math.min(end, last && lastOf(last) > position ? lastOf(last) : asked)
    asked = Math.min(end, position + PAGE_EVENTS)
    if (position < end) upcoming = markHandled(readOn(page, position, asked))
    yield { frames: page.frames, reaches: position }
  }
}

/** Where a read began and ended, and the state that it began with. */
export interface ReadEnd {
  readonly after: number
  readonly cursor: Cursor
  readonly state: ThreadState
  /** About how many characters of JSON it read. */
  readonly size: number
}

/** Yields a range in batches, and returns its end. */
export async function* batchesOf(
  context: ThreadContext,
  options: ReadOptions,
  delivery: Delivery,
): AsyncGenerator<Batch, ReadEnd> {
  const span = startSpan('journal.read', context.key)
  const { signal } = options
  try {
    const batchSize = batchSizeOf(options)
    const range = await openRange(context, options, delivery === 'catch-up')
    const { state } = range.page
    const decoder = new Decoder(context, state.generation, range.after, options.withJson)
    const { events } = decoder
    let fingerprint = range.before
    for await (const { frames, reaches } of pagesOf(context, range, signal)) {
      for (let next = 0; next < frames.length || events.length > 0; ) {
        // A packed frame is much larger than its text, so the size of a page does not bound a batch.
        for (let size = 0; next < frames.length && events.length < batchSize && size < PAGE_BYTES && !decoder.error; ) {
          size += unpackedSize(frames[next]!)
          const checking = decoder.add(frames[next++]!, range.end)
          if (checking) await abortable(checking, signal)
        }
        if (events.length === 0) break
        signal?.throwIfAborted()
        const taken = events.splice(0, batchSize)
        const last = taken.at(-1)!
        fingerprint = fingerprintOf(last)
        const cursor = pinned(state.generation, last.threadSequenceNumber, fingerprint, context)
        const batch: Batch = { events: taken, cursor, delivery }
        if (options.withJson) batch.json = decoder.json.splice(0, batchSize)
        yield batch
      }
      if (!decoder.error && decoder.position < reaches) decoder.reportMissing()
      if (decoder.error) throw decoder.error
    }
    span?.setAttribute('journal.event.count', range.end - range.after)
    const cursor = pinned(state.generation, range.end, fingerprint, context)
    return { after: range.after, cursor, state, size: decoder.size }
  } catch (error) {
    markFailed(span, error)
    throw namingThread(error, context.key)
  } finally {
    span?.end()
  }
}

export type Reducer<State, Event extends BaseEvent = AnyEvent> = (
  state: State,
  event: Committed<Event>,
) => State | Promise<State>

/** A read that starts when it is iterated, and again each time. */
export class History<Event extends BaseEvent = AnyEvent> implements AsyncIterable<Batch<Event>> {
  readonly #context: ThreadContext
  readonly #options: ReadOptions

  /** @internal */
  constructor(context: ThreadContext, options: ReadOptions) {
    this.#context = context
    this.#options = options
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<Batch<Event>> {
    return batchesOf(this.#context, this.#options, 'history') as AsyncIterableIterator<Batch<Event>>
  }

  /**
   * Collects every event. The cursor is where the read ended, also when it was empty. It fails as `thread.read` does.
   * @example
   * const { events, cursor } = await thread.read().toArray()
   */
  async toArray(): Promise<{ events: Committed<Event>[]; cursor: Cursor }> {
    const events: Committed[] = []
    const { cursor } = await readEach(this.#context, this.#options, (batch) => void events.push(...batch))
    return { events: events as Committed<Event>[], cursor }
  }
}

export async function project<State>(
  context: ThreadContext,
  reducer: Reducer<State>,
  initial: State,
  options: ReadOptions,
): Promise<{ state: State; cursor: Cursor }> {
  checkFunction(reducer, 'reducer')
  const { signal } = checkOptions(options, READ_OPTIONS)
  let state = initial
  const { cursor } = await readEach(context, { ...options }, async (events) => {
    for (const event of events) {
      signal?.throwIfAborted()
      const next = reducer(state, event)
      state = next instanceof Promise ? await next : next
    }
  })
  return { state, cursor }
}

export async function readEach(
  context: ThreadContext,
  options: ReadOptions,
  take: (events: Committed[]) => Awaitable<void>,
): Promise<ReadEnd> {
  let end!: ReadEnd
  async function* all() {
    end = yield* batchesOf(context, options, 'history')
  }
  for await (const { events } of all()) await take(events)
  return end
}
