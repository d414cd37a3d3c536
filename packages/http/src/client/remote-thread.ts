import {
  type AnyEvent,
  type AppendResult,
  type BaseEvent,
  type Batch,
  type Cursor,
  type FollowOptions,
  LiveProjection,
  type LiveProjectionOptions,
  type Observable,
  type ObserveOptions,
  type Proposed,
  type ReadOptions,
  type Reducer,
  type ThreadDescriptor,
  type ThreadUpdate,
} from '@journal/core'
import { checkOptions, Follower } from '@journal/core/layer'
import { encodeId } from '../wire/paths.js'
import { append, type RemoteAppendOptions } from './append.js'
import { Connector } from './connector.js'
import { observe } from './observe.js'
import { type ProjectionStore, projectionStore } from './projection-store.js'
import { type RemoteHistory, read } from './read.js'
import type { Transport } from './transport.js'

const RESUMING = ['after', 'afterEventId', 'batchSize', 'withJson', 'signal'] as const

/** A thread on a server. Its calls mean what a local thread's do. Making one costs no I/O. */
export class RemoteThread<Event extends BaseEvent = AnyEvent> {
  readonly sessionId: string
  readonly threadId: string
  /** For a stock `EventSource`. */
  readonly eventsUrl: string
  readonly #transport: Transport
  readonly #path: string
  readonly #eventsPath: string

  /** @internal */
  constructor(transport: Transport, sessionId: string, threadId: string) {
    this.sessionId = sessionId
    this.threadId = threadId
    this.#transport = transport
    this.#path = `/sessions/${encodeId(sessionId)}/threads/${encodeId(threadId)}`
    this.#eventsPath = `${this.#path}/events`
    this.eventsUrl = transport.url(this.#eventsPath)
  }

  /**
   * Reads committed events in batches.
   * @throws `STORE_UNAVAILABLE` once it has tried again through passing faults for `timeoutMs`. It fails as a local
   *   `read` does otherwise.
   * @example
   * const { events, cursor } = await thread.read({ last: 50 }).toArray()
   */
  read(options: ReadOptions = {}): RemoteHistory<Event> {
    const range = { ...checkOptions(options, [...RESUMING, 'through', 'last']) }
    return read(this.#transport, this.#eventsPath, range) as RemoteHistory<Event>
  }

  /**
   * Reads, then waits for each later commit. It reconnects for as long as it takes, waiting from 0.1 up to 10 s.
   * @throws `THREAD_DELETED`, `JOURNAL_REPLACED` or `CURSOR_CONFLICT` if its cursor becomes stale.
   * @example
   * for await (const { events } of thread.observe()) if (events.some(({ text }) => text === 'Hello')) break
   */
  observe(options: ObserveOptions = {}): AsyncIterableIterator<Batch<Event>> {
    const checked = checkOptions(options, [...RESUMING, 'onCaughtUp'])
    return observe((from) => this.follow(from), checked) as AsyncIterableIterator<Batch<Event>>
  }

  /**
   * Follows as a local thread does, and waits out an outage at the start too.
   * @throws `UNKNOWN_EVENT` or `CORRUPT_EVENT` at an event that cannot be read.
   * @example
   * for await (const update of thread.follow({ until: 'caught-up' })) console.log(update.kind)
   */
  follow(options?: FollowOptions): AsyncIterableIterator<ThreadUpdate<Event>> {
    return new Follower(this.#connector(), options)
  }

  /**
   * Folds the events into a state and keeps it current until closed. It starts afresh after a replace, a delete or a
   * cursor conflict. Its status is `'catching-up'` during an outage, also one at the start, which `ready` waits out.
   * @example
   * await using live = thread.projectLive((text, event) => text + event.text, () => '')
   * await live.ready
   */
  projectLive<State>(
    reducer: Reducer<State, Event>,
    initial: () => State,
    options?: LiveProjectionOptions<State>,
  ): LiveProjection<State, Event> {
    return new LiveProjection(this.#connector(), reducer, initial, options)
  }

  /**
   * A live projection that is connected only while it has subscribers, as a component wants. After `'failed'` it starts
   * again once all have left and one subscribes.
   * @example
   * const { subscribe, getSnapshot } = thread.projectionStore((count) => count + 1, () => 0) // for useSyncExternalStore
   */
  projectionStore<State>(
    reducer: Reducer<State, Event>,
    initial: () => State,
    options?: Pick<LiveProjectionOptions<State>, 'from'>,
  ): ProjectionStore<State> {
    const { from } = checkOptions(options, ['from'])
    const first = from ?? { state: initial(), cursor: undefined }
    return projectionStore((saved) => this.projectLive(reducer, initial, { from: saved }), first)
  }

  /**
   * Gives each event an id, which the server stores behind `client:`, and sends once. Await each call to keep their
   * order.
   * @throws `COMMIT_UNKNOWN` if there is no answer. Its `events` can be sent again.
   * @throws `FORBIDDEN` for a type that the server does not let clients write.
   * @throws `APPEND_CONFLICT` if the head is not `expected`.
   * @example
   * await thread.append([{ type: 'NOTE', text: 'Thanks' }], { expected: await thread.head() })
   */
  async append(events: readonly Proposed<Event>[], options: RemoteAppendOptions = {}): Promise<AppendResult<Event>> {
    const conditions = checkOptions(options, ['expected', 'signal'])
    return append(this.#transport, this.eventsUrl, events, conditions) as Promise<AppendResult<Event>>
  }

  /**
   * Gives the cursor of the last event.
   * @throws `STORE_UNAVAILABLE`, as in `read`.
   * @example
   * console.log(await thread.head())
   */
  async head(): Promise<Cursor> {
    return (await this.read({ last: 0 }).toArray()).cursor
  }

  /**
   * Gives the thread's descriptor, or `undefined` for an unused or deleted thread.
   * @throws `STORE_UNAVAILABLE`, as in `read`.
   * @example
   * console.log((await thread.describe())?.metadata)
   */
  describe(): Promise<ThreadDescriptor | undefined> {
    return this.#transport.find(this.#path)
  }

  #connector(): Observable<any> {
    return new Connector(this.#transport, this.#path)
  }
}
