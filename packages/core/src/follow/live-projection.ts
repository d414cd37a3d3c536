import { onAbort } from '../async/abort.js'
import { Listeners } from '../async/listeners.js'
import { markHandled } from '../async/mark-handled.js'
import { InvalidArgumentError, JournalClosedError } from '../errors.js'
import type { Reducer } from '../read/read.js'
import { checkFunction, checkOptions } from '../values/arguments.js'
import { cursorAfter } from '../values/cursor.js'
import type { AnyEvent, BaseEvent, Batch, Cursor } from '../values/event-types.js'
import { Follower } from './follower.js'
import { restored, savable } from './saved-cursor.js'
import type { Observable } from './updates.js'

export interface ProjectionSnapshot<State> {
  readonly state: State
  /** The position of the last event that the reducer took without failing. Absent until one is known. */
  readonly cursor: Cursor | undefined
  readonly status: 'catching-up' | 'live' | 'failed' | 'closed'
  /** Why it failed. */
  readonly error?: unknown
}

export interface LiveProjectionOptions<State> {
  /**
   * A saved `{ state, cursor }` to go on from. It is dropped if the cursor turns out to be stale. The JSON of a
   * projection's cursor stays pinned, in a field named `pinned`, so you can save both with `JSON.stringify`.
   */
  from?: { state: State; cursor: Cursor } | undefined
  /** Closes the projection. */
  signal?: AbortSignal | undefined
}

/**
 * Keeps a reducer's state current. It starts afresh after a replace or delete, and outlasts an outage of the store. If
 * the reducer throws, or the store fails before it has first caught up, it stops with the status `'failed'`.
 */
export class LiveProjection<State, Event extends BaseEvent = AnyEvent> {
  /** Resolves when it has first caught up; rejects if it fails or closes before that. */
  readonly ready: Promise<void>
  /** Resolves when it has closed; rejects if it fails. */
  readonly done: Promise<void>
  readonly #stopped = new AbortController()
  readonly #listeners = new Listeners<ProjectionSnapshot<State>>()
  #snapshot: ProjectionSnapshot<State>

  /**
   * Starts following `source`, as `thread.projectLive` does. `initial` is a function so that each rebuild gets a state
   * which no reducer has touched.
   * @example
   * import { LiveProjection } from '@journal/memory'
   * await using live = new LiveProjection(thread, (count: number) => count + 1, () => 0)
   */
  constructor(
    source: Observable<Event>,
    reducer: Reducer<State, Event>,
    initial: () => State,
    options: LiveProjectionOptions<State> = {},
  ) {
    const { from, signal } = checkOptions(options, ['from', 'signal'])
    checkFunction(reducer, 'reducer')
    if (typeof initial !== 'function') throw new InvalidArgumentError('initial must be a function, such as () => [].')
    this.#snapshot = {
      state: from ? from.state : initial(),
      cursor: from?.cursor && savable(restored(from.cursor)),
      status: 'catching-up',
    }
    if (signal?.aborted) this.#stopped.abort()
    const stopListening = signal && onAbort(signal, () => this.#stopped.abort())
    let onLive!: () => void
    const live = new Promise<void>((resolve) => (onLive = resolve))
    this.done = markHandled(this.#run(source, reducer, initial, onLive).finally(stopListening))
    this.ready = markHandled(Promise.race([live, this.done.then(() => Promise.reject(new JournalClosedError()))]))
  }

  get state(): State {
    return this.#snapshot.state
  }

  get cursor(): Cursor | undefined {
    return this.#snapshot.cursor
  }

  /**
   * Gives the same object until something changes. With `subscribe` it is what React's `useSyncExternalStore` takes.
   * @example
   * await using live = thread.projectLive((count) => count + 1, () => 0)
   * const { state, cursor, status, error } = live.getSnapshot()
   */
  readonly getSnapshot = (): ProjectionSnapshot<State> => this.#snapshot

  /**
   * Calls `listener` after each batch and each change of status. Returns the function that stops that.
   * @example
   * await using live = thread.projectLive((count) => count + 1, () => 0)
   * const unsubscribe = live.subscribe(({ state, status }) => console.log(status, state))
   */
  readonly subscribe = (listener: (snapshot: ProjectionSnapshot<State>) => void): (() => void) =>
    this.#listeners.add(listener)

  /**
   * Stops following. The state stays as it was.
   * @example
   * await thread.projectLive((count) => count + 1, () => 0).close()
   */
  async close(): Promise<void> {
    this.#stopped.abort()
    await this.done.catch(() => {})
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  async #run(source: Observable<Event>, reducer: Reducer<State, Event>, initial: () => State, onLive: () => void) {
    const { signal } = this.#stopped
    let hasBeenLive = false
    let isReducing = false
    const onRetry = (error: unknown, failures: number) => {
      // So that `ready` does not hang on a store's wrong address.
      if (!hasBeenLive && !source.isRemote) throw error
      // A connection that drops and comes straight back is no outage.
      if (failures > 1 || !source.isRemote) this.#update({ status: 'catching-up' })
    }
    try {
      const start = this.cursor === undefined && source.startOf && (await source.startOf(reducer, signal))
      if (start) this.#update({ state: start.state, cursor: savable(start.cursor) })
      for await (const update of new Follower(source, { after: this.cursor, onRetry, signal })) {
        if (update.kind === 'events') {
          isReducing = true
          await this.#reduce(update, reducer)
          isReducing = false
        } else if (update.kind === 'reset') {
          this.#update({ state: initial(), cursor: undefined, status: 'catching-up' })
        } else {
          hasBeenLive = true
          this.#update({ cursor: savable(update.cursor), status: 'live' })
          onLive()
        }
      }
    } catch (error) {
      if (!signal.aborted && (isReducing || !(error instanceof JournalClosedError))) {
        this.#update({ status: 'failed', error })
        throw error
      }
    }
    this.#update({ status: 'closed' })
  }

  async #reduce({ events, cursor: end }: Batch<Event>, reducer: Reducer<State, Event>): Promise<void> {
    let { state } = this.#snapshot
    let reduced = 0
    try {
      for (; reduced < events.length; reduced++) {
        const next = reducer(state, events[reduced]!)
        state = next instanceof Promise ? await next : next
      }
    } finally {
      const last = events[reduced - 1]
      if (last) this.#update({ state, cursor: savable(reduced === events.length ? end : cursorAfter(last)) })
    }
  }

  #update(changes: Partial<ProjectionSnapshot<State>>): void {
    this.#snapshot = { ...this.#snapshot, ...changes }
    this.#listeners.emit(this.getSnapshot)
  }
}
