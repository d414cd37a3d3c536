import {
  type AnyEvent,
  type AppendResult,
  type BaseEvent,
  type Batch,
  type Cursor,
  LiveProjection,
  type LiveProjectionOptions,
  type Observable,
  type ObserveOptions,
  type Proposed,
  type ReadOptions,
  type Reducer,
  type ThreadDescriptor,
} from '@journal/core'
import { checkOptions } from '@journal/core/layer'
import { encodeId } from '../wire/paths.js'
import { append, type RemoteAppendOptions } from './append.js'
import { Observer } from './observe.js'
import { type ProjectionStore, projectionStore } from './projection-store.js'
import { type RemoteHistory, read } from './read.js'
import type { Transport } from './transport.js'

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

  read(options: ReadOptions = {}): RemoteHistory<Event> {
    return read(this.#transport, this.#eventsPath, copyOptions(options)) as RemoteHistory<Event>
  }

  /** Reconnects for as long as it takes. */
  observe(options: ObserveOptions = {}): AsyncIterableIterator<Batch<Event>> {
    const observer = new Observer(this.#transport, this.#eventsPath, false)
    return observer.observe(copyOptions(options)) as AsyncIterableIterator<Batch<Event>>
  }

  /** Folds the events into a state and keeps it current until closed. */
  projectLive<State>(
    reducer: Reducer<State, Event>,
    initial: () => State,
    options?: LiveProjectionOptions<State>,
  ): LiveProjection<State, Event> {
    const observer = new Observer(this.#transport, this.#eventsPath, true)
    return new LiveProjection(observer as Observable<any>, reducer, initial, options)
  }

  /** A live projection that is connected only while it has subscribers, as a component wants. */
  projectionStore<State>(
    reducer: Reducer<State, Event>,
    initial: () => State,
    { from }: Pick<LiveProjectionOptions<State>, 'from'> = {},
  ): ProjectionStore<State> {
    const first = from ?? { state: initial(), cursor: undefined }
    return projectionStore((saved) => this.projectLive(reducer, initial, { from: saved }), first)
  }

  /** The server must allow the events' types. It stores each id behind `client:`. */
  async append(events: readonly Proposed<Event>[], options: RemoteAppendOptions = {}): Promise<AppendResult<Event>> {
    return append(this.#transport, this.eventsUrl, events, copyOptions(options)) as Promise<AppendResult<Event>>
  }

  async head(): Promise<Cursor> {
    return (await this.read({ last: 0 }).toArray()).cursor
  }

  describe(): Promise<ThreadDescriptor | undefined> {
    return this.#transport.find(this.#path)
  }
}

function copyOptions<Options extends object>(options: Options): Options {
  return { ...checkOptions(options) }
}
