import { namingThread } from '../access/name-thread.js'
import type { ThreadContext } from '../engine/engine.js'
import { type EventOf, type EventRegistry, Registry } from '../events/registry.js'
import { Follower } from '../follow/follower.js'
import { LiveProjection, type LiveProjectionOptions } from '../follow/live-projection.js'
import type { FollowOptions, ThreadUpdate } from '../follow/updates.js'
import { decodeHeader, headOf } from '../format/header.js'
import type { ClockOptions } from '../lease/expiry.js'
import type { Lease } from '../lease/lease.js'
import { endLapsedLeases, type Leases, readLeases } from '../lease/lease-state.js'
import { type SuperviseOptions, superviseLeases } from '../lease/supervise.js'
import { type LeaseOptions, takeLease } from '../lease/take.js'
import { describeThread, type ThreadDescriptor } from '../listing/descriptors.js'
import type { PackResult } from '../pack/packer.js'
import type { Publisher } from '../publish/publisher.js'
import { type PublisherOptions, threadPublisher } from '../publish/thread-publisher.js'
import { find } from '../read/find.js'
import { type ObserveOptions, Observer } from '../read/observe.js'
import { READ_OPTIONS, RESUME_OPTIONS, type ReadOptions } from '../read/range.js'
import { History, project, type Reducer } from '../read/read.js'
import type { ThreadState } from '../store/session-store.js'
import { endSpanWith, startSpan } from '../telemetry.js'
import { checkOptions } from '../values/arguments.js'
import type { AnyEvent, BaseEvent, Batch, Committed, Cursor, Marks, Proposed } from '../values/event-types.js'
import type { ViewDefinition } from '../view/definition.js'
import { View } from '../view/view.js'
import { enqueueAppend } from '../write/append.js'
import type { AppendResult } from '../write/calls.js'
import { copyWriteOptions, type WriteOptions } from '../write/conditions.js'
import { type DeleteOptions, deleteAlone } from '../write/delete.js'
import { registerDerived } from '../write/derived.js'
import { type ReplaceOptions, replace } from '../write/replace.js'
import type { EventSource } from '../write/stage.js'

/** One ordered log of events. It is a handle: it holds no state, and making one costs no I/O. */
export class Thread<Event extends BaseEvent = AnyEvent> {
  readonly sessionId: string
  readonly threadId: string
  readonly #context: ThreadContext

  /** @internal */
  constructor(context: ThreadContext) {
    this.sessionId = context.key.sessionId
    this.threadId = context.key.threadId
    this.#context = context
  }

  /** Aborts when the journal closes, so that work in the background can end with it. */
  get closed(): AbortSignal {
    return this.#context.engine.closed
  }

  /** @internal */
  get scope(): ThreadContext {
    return this.#context
  }

  /**
   * Commits all of the events or none, after every earlier write through this journal, awaited or not.
   * @throws `APPEND_CONFLICT`, `MARK_CONFLICT`, `THREAD_DELETED`, `JOURNAL_REPLACED` or `CURSOR_CONFLICT` if a
   *   condition does not hold.
   * @throws `EVENT_ID_CONFLICT` if an `eventId` is stored with other content.
   * @throws `INVALID_EVENT` or `LIMIT_EXCEEDED` if an event is refused.
   * @example
   * const { cursor } = await thread.append([{ type: 'NOTE', text: 'Hi' }])
   * await thread.append([{ type: 'NOTE', text: 'Nothing came between' }], { expected: cursor })
   */
  append(events: readonly Proposed<Event>[], options?: WriteOptions): Promise<AppendResult<Event>> {
    const span = startSpan('journal.append', this.#context.key)
    const appended = new Promise<AppendResult>((resolve, reject) => {
      enqueueAppend(this.#context, events, copyWriteOptions(options), { resolve, reject })
    })
    return endSpanWith(span, appended as Promise<AppendResult<Event>>)
  }

  /**
   * Swaps all of the thread's events for these, in one step, as the next generation. `events` may be an async iterable,
   * which may read this thread but must not wait for a write to it.
   * @throws `APPEND_CONFLICT` if the head is not `expected`. The other conditions fail as in `append`.
   * @throws `INVALID_EVENT` or `LIMIT_EXCEEDED` if an event is refused.
   * @example
   * await thread.replace([{ type: 'SUMMARY', text: 'A greeting' }], { expected: await thread.head() })
   */
  replace(events: EventSource<Proposed<Event>>, options: ReplaceOptions): Promise<{ cursor: Cursor }> {
    return endSpanWith(startSpan('journal.replace', this.#context.key), replace(this.#context, events, options))
  }

  /**
   * Removes the events, metadata, marks and derived threads. A later append starts the thread again.
   * @throws `APPEND_CONFLICT` or `MARK_CONFLICT` if a condition does not hold.
   * @example
   * await thread.delete()
   */
  async delete(options: DeleteOptions = {}): Promise<void> {
    const { engine, key } = this.#context
    engine.assertOpen()
    const conditions = copyWriteOptions(options, ['expected', 'requireMarks', 'signal'])
    return endSpanWith(startSpan('journal.delete', key), deleteAlone(engine, this.#context, conditions))
  }

  /**
   * Reads committed events in batches, up to the head that it first sees.
   * @throws `THREAD_DELETED`, `JOURNAL_REPLACED` or `CURSOR_CONFLICT` if a cursor is stale, or becomes so.
   * @throws `UNKNOWN_EVENT` or `CORRUPT_EVENT` at an event that cannot be read.
   * @example
   * for await (const { events, cursor } of thread.read({ last: 50 })) console.log(events, cursor)
   */
  read(options: ReadOptions = {}): History<Event> {
    return new History(this.#context, { ...checkOptions(options, READ_OPTIONS) })
  }

  /**
   * Reads as `read` does, then waits for each later commit, until you leave the loop or the journal closes.
   * @throws `THREAD_DELETED`, `JOURNAL_REPLACED`, `CURSOR_CONFLICT`, `UNKNOWN_EVENT` or `CORRUPT_EVENT`, as in `read`.
   * @example
   * for await (const { events } of thread.observe()) if (events.some(({ text }) => text === 'Hello')) break
   */
  observe(options: ObserveOptions = {}): AsyncIterableIterator<Batch<Event>> {
    return new Observer(this.#context, {
      ...checkOptions(options, [...RESUME_OPTIONS, 'onCaughtUp']),
    }) as AsyncIterableIterator<Batch<Event>>
  }

  /**
   * Observes across replaces, deletes, rewinds and outages, and gives resets and being caught up as data. Leaving the
   * loop ends it at once, even while it waits.
   *
   * An error that is `temporary` is waited out, with a pause that grows from 0.1 to 10 seconds. Nothing is repeated or
   * missed across it.
   * @throws `UNKNOWN_EVENT` or `CORRUPT_EVENT` at an event that cannot be read.
   * @throws `STORE_UNAVAILABLE` before the first update, unless you pass `onRetry`. That keeps a wrong address from
   *   looking like a quiet thread. The HTTP client waits this out too.
   * @example
   * for await (const update of thread.follow({ until: 'caught-up' })) console.log(update.kind, update.cursor)
   */
  follow(options?: FollowOptions): AsyncIterableIterator<ThreadUpdate<Event>> {
    return new Follower(this, options)
  }

  /**
   * Looks events up by id, without reading the thread. It gives each id's event in turn, or `undefined`.
   * @throws `LIMIT_EXCEEDED` for more ids than an append takes events.
   * @example
   * const [first, missing] = await thread.find(['first', 'second'])
   */
  find(eventIds: readonly string[], options?: Pick<ReadOptions, 'signal'>): Promise<(Committed<Event> | undefined)[]> {
    const found = endSpanWith(startSpan('journal.find', this.#context.key), find(this.#context, eventIds, options))
    return found as Promise<(Committed<Event> | undefined)[]>
  }

  /**
   * Folds the events into a state, holding one batch at a time.
   * @throws `THREAD_DELETED`, `JOURNAL_REPLACED`, `CURSOR_CONFLICT`, `UNKNOWN_EVENT` or `CORRUPT_EVENT`, as in `read`.
   * @example
   * const { state, cursor } = await thread.project((count) => count + 1, 0)
   */
  project<State>(
    reducer: Reducer<State, Event>,
    initial: State,
    options: ReadOptions = {},
  ): Promise<{ state: State; cursor: Cursor }> {
    return project(this.#context, reducer as Reducer<State>, initial, options)
  }

  /**
   * Folds the events into a state and keeps it current until it is closed.
   * @example
   * await using live = thread.projectLive((text, event) => text + event.text, () => '')
   * await live.ready
   * console.log(live.state) // Hello
   */
  projectLive<State>(
    reducer: Reducer<State, Event>,
    initial: () => State,
    options?: LiveProjectionOptions<State>,
  ): LiveProjection<State, Event> {
    return new LiveProjection(this, reducer, initial, options)
  }

  /**
   * Gives a fold that starts from a snapshot, which it keeps by itself, and reads only the events after that.
   * @example
   * const count = thread.view({
   *   name: 'count',
   *   version: 1,
   *   initial: () => 0,
   *   reduce: (count) => count + 1,
   *   save: (count) => ({ head: count }),
   *   load: ({ head }) => head,
   * })
   * console.log((await count.refresh()).state) // 1
   */
  view<State>(definition: ViewDefinition<State, Event>): View<State> {
    return new View(this.#context, definition)
  }

  /**
   * Gives a writer for token streams. Awaiting `append` costs a commit for each token; a publisher lets tokens share
   * commits, and still leaves no hole.
   * @example
   * const publisher = thread.publisher()
   * for (const text of ['Hel', 'lo']) await publisher.publish({ type: 'TOKEN', text })
   * await publisher.flush()
   */
  publisher(options?: PublisherOptions): Publisher<Event> {
    return threadPublisher(this.#context, options) as Publisher<any>
  }

  /**
   * Takes a fenced lease, which is renewed until it is released. Resolves with `undefined` while another holds it.
   *
   * It is stored in the marks `NAME.fence`, `NAME.expiry` and `NAME.lease`. Agent runs use the name `agent`.
   * @throws `APPEND_CONFLICT` if the head is not `expected`.
   * @throws `LIMIT_EXCEEDED` if the thread's marks, which hold `onLapse`, would take over 8 KiB.
   * @example
   * await using lease = await thread.lease('import', { ttlMs: 10_000 })
   * if (lease) await thread.append([{ type: 'ROW_IMPORTED' }], lease.conditions)
   */
  lease(name: string, options?: LeaseOptions<Event>): Promise<Lease<Event> | undefined> {
    return takeLease(this.#context, name, options as LeaseOptions) as Promise<Lease<any> | undefined>
  }

  /**
   * Gives the leases, lapsed ones too, and the head, from one moment. It never writes.
   * @example
   * for (const lease of (await thread.leases()).leases) await lease.revoke()
   */
  leases(options?: ClockOptions): Promise<Leases<Event>> {
    return readLeases(this.#context, options) as Promise<Leases<any>>
  }

  /**
   * Ends each lease that has lapsed, with its `onLapse` events, and gives the others. On a read-only store it only
   * looks.
   * @example
   * const { leases: living } = await thread.endLapsedLeases()
   */
  endLapsedLeases(options?: ClockOptions): Promise<Leases<Event>> {
    return endLapsedLeases(this.#context, options) as Promise<Leases<any>>
  }

  /**
   * Keeps ending lapsed leases until the signal aborts or the journal closes. On a read-only store it only looks.
   *
   * A journal's supervisors of one thread share one loop, which makes no request while the thread is idle and observed.
   * It waits out an error that is `temporary`, and a store that is full, with the warning
   * `JOURNAL_SUPERVISOR_WAITING`. It rejects with any other error.
   * @example
   * const stop = new AbortController()
   * const supervising = thread.superviseLeases({ signal: stop.signal })
   * stop.abort()
   * await supervising
   */
  superviseLeases(options: SuperviseOptions): Promise<void> {
    return superviseLeases(this.#context, options)
  }

  /**
   * Packs now what would otherwise be packed in the background. Nothing that a reader can see changes.
   * @example
   * const { packed, count } = await thread.pack()
   */
  async pack(options?: { signal?: AbortSignal | undefined }): Promise<PackResult> {
    const { signal } = checkOptions(options, ['signal'])
    this.#context.engine.assertOpen()
    return this.#context.engine.packer.now(this.#context, signal)
  }

  /**
   * Gives the cursor of the last event. An unused thread stands at `1:0`.
   * @example
   * console.log(await thread.head()) // { generation: 1, sequenceNumber: 1 }
   */
  head(): Promise<Cursor> {
    return this.#fromState((state) => headOf(state, this.#context))
  }

  /**
   * Gives the marks and the head, from one moment.
   * @example
   * await thread.append([], { requireMarks: { owner: null }, setMarks: { owner: 'worker-1' } })
   * console.log((await thread.marks()).marks) // { owner: 'worker-1' }
   */
  marks(): Promise<{ head: Cursor; marks: Marks }> {
    return this.#fromState((state) => ({ head: headOf(state, this.#context), marks: decodeHeader(state).marks ?? {} }))
  }

  /**
   * Gives the thread's head, times and metadata, or `undefined` for an unused or deleted thread.
   * @example
   * await thread.append([{ type: 'THREAD_UPDATED', metadata: { title: 'Greetings' } }])
   * console.log((await thread.describe())?.metadata) // { title: 'Greetings' }
   */
  describe(): Promise<ThreadDescriptor | undefined> {
    const context = this.#context
    return this.#fromState((state) =>
      state.live ? describeThread({ key: context.key, state }, decodeHeader(state), context) : undefined,
    )
  }

  /**
   * Gives a hidden thread for state that is derived from this one, or `undefined` while this thread does not exist. It
   * accepts any event type. Deleting this thread deletes it for good.
   * @throws `LIMIT_EXCEEDED` if the name takes over 200 bytes, or all of the thread's such names over 16 KiB.
   * @example
   * await (await thread.derived('embeddings'))?.append([{ type: 'VECTOR', of: 'first', values: [0.1, 0.7] }])
   */
  async derived(name: string): Promise<Thread | undefined> {
    const address = await registerDerived(this.#context, name)
    return address && new Thread(this.#context.engine.context(address, Registry.ANY))
  }

  /**
   * Gives the same thread, knowing more event types.
   * @example
   * import { z } from 'zod'
   * await thread.withEvents({ RATING: z.object({ stars: z.number() }) }).append([{ type: 'RATING', stars: 5 }])
   */
  withEvents<More extends EventRegistry>(more: More): Thread<Event | EventOf<More>> {
    return new Thread({ ...this.#context, registry: this.#context.registry.with(more) })
  }

  async #fromState<Answer>(answer: (state: ThreadState) => Answer): Promise<Answer> {
    const { engine, key } = this.#context
    const { state } = await endSpanWith(startSpan('journal.head', key), engine.backend.head(this.#context))
    try {
      return answer(state)
    } catch (error) {
      throw namingThread(error, key)
    }
  }
}
