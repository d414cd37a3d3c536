import type { JournalError } from '../errors.js'
import type { ObserveOptions } from '../read/observe.js'
import type { ResumeOptions } from '../read/range.js'
import type { Reducer } from '../read/read.js'
import type { AnyEvent, BaseEvent, Batch, Cursor } from '../values/event-types.js'

/** Anything that can be observed like a thread. */
export interface Observable<Event extends BaseEvent = AnyEvent> {
  observe(options: ObserveOptions): AsyncIterable<Batch<Event>>
  /** Aborts when there will be nothing more to observe. */
  readonly closed?: AbortSignal
  /** Its observers are connections: one that ends is followed by another, and an outage at the start is waited out. */
  readonly isRemote?: boolean
  /** A state of this reducer to start from, if it has one. It does not reject. */
  startOf?<State>(
    reducer: Reducer<State, Event>,
    signal: AbortSignal,
  ): Promise<{ state: State; cursor: Cursor } | undefined>
}

export interface FollowOptions extends ResumeOptions {
  /** With `'caught-up'` it ends after the first such update. By default it goes on until it is stopped. */
  until?: 'caught-up' | undefined
  /**
   * Told of each passing fault, and of how many there have been in a row, before the next try. Throw to give up.
   * Without it, only a fault that comes before the first update ends the following.
   */
  onRetry?: ((error: JournalError, failures: number) => unknown) | undefined
}

/**
 * `'rewound'` means that the cursor is no part of the thread's history: the store lost events to a failover or a
 * restored backup, or the cursor is another thread's.
 */
export type ResetReason = 'replaced' | 'deleted' | 'rewound'

/** Drop all that you built from earlier events. Those that follow begin the thread, after `cursor`. */
export interface Reset {
  kind: 'reset'
  reason: ResetReason
  cursor: Cursor
  /** What `observe` would have thrown. */
  error: JournalError
}

/** Each has the cursor to go on from. `'caught-up'` comes again after each reset and each outage. */
export type ThreadUpdate<Event extends BaseEvent = AnyEvent> =
  ({ kind: 'events' } & Batch<Event>) | { kind: 'caught-up'; cursor: Cursor } | Reset
