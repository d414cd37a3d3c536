import type { Warn } from '../async/warnings.js'
import { InvalidArgumentError } from '../errors.js'
import type { ResetReason } from '../follow/updates.js'
import { type ClockOptions, clockOf } from '../lease/expiry.js'
import { checkFunction, checkInteger, checkOptions } from '../values/arguments.js'
import type { AnyEvent, BaseEvent, Committed } from '../values/event-types.js'
import { checkId } from '../values/ids.js'
import { exceedsBytes, MAX_BATCH_EVENTS } from '../values/limits.js'

interface CommonOptions extends ClockOptions {
  /** Each name has a cursor of its own, and one process at a time works under it. It takes at most 128 bytes. */
  name: string
  /** With `'caught-up'` it ends once what was there has been handled, here or by the lease's holder. */
  until?: 'caught-up' | undefined
  /** Stops it, as closing the journal does. `consume` then resolves. */
  signal?: AbortSignal | undefined
  /** The most events in a batch. Default 100, and at most 1,000. */
  batchSize?: number | undefined
  /** How long a dead process holds up the others. Default 30,000. */
  leaseMs?: number | undefined
}

export interface ConsumeOptions<Event extends BaseEvent = AnyEvent> extends CommonOptions {
  /** The cursor moves once it resolves. `signal` aborts on a stop or a lost lease. */
  handle: (events: Committed<Event>[], context: { signal: AbortSignal }) => unknown
  /** Called before the consumer starts again from the thread's first event. */
  onReset?: ((reason: ResetReason) => unknown) | undefined
}

/** Where a batch of events is from. */
export interface EventOrigin {
  /** The names that lead from the consumed journal to the thread's namespace, outermost first. */
  namespaces: string[]
  sessionId: string
  threadId: string
}

export interface ConsumeJournalOptions<Event extends BaseEvent = AnyEvent> extends CommonOptions {
  /** Gets events of one thread. Its cursor moves once this resolves. If it throws, `consume` rejects. */
  handle: (events: Committed<Event>[], context: EventOrigin & { signal: AbortSignal }) => unknown
  /**
   * Forget what you built from that thread, and its remaining events come again. `'rebuild'` has no origin and means
   * every thread: one was deleted and purged before the consumer heard of it, or the whole store went back in time. A
   * consumer without `onReset` is never made to rebuild.
   */
  onReset?: ((reason: ResetReason | 'rebuild', origin: EventOrigin | undefined) => unknown) | undefined
}

export type Settings = ReturnType<typeof settingsOf>

export const MAX_LEASE_MS = 3_600_000
// It is part of a derived thread's name, which is shorter than other ids.
const MAX_NAME_BYTES = 128
const KNOWN = ['name', 'handle', 'onReset', 'until', 'signal', 'batchSize', 'leaseMs', 'clock'] as const

export function settingsOf(given: ConsumeOptions<any> | ConsumeJournalOptions<any>, warn: Warn) {
  const options = checkOptions(given, KNOWN)
  const { name, handle, onReset, until, signal, batchSize = 100, leaseMs = 30_000 } = options
  if (exceedsBytes(checkId(name, 'name'), MAX_NAME_BYTES)) {
    throw new InvalidArgumentError(`name takes at most ${MAX_NAME_BYTES} UTF-8 bytes.`)
  }
  checkFunction(handle, 'handle')
  if (onReset !== undefined) checkFunction(onReset, 'onReset')
  if (until !== undefined && until !== 'caught-up') throw new InvalidArgumentError("until must be 'caught-up'.")
  return {
    name,
    handle: handle as (events: Committed[], context: object) => unknown,
    onReset: onReset as ((reason: ResetReason | 'rebuild', origin?: EventOrigin) => unknown) | undefined,
    until,
    warn,
    signal: signal ?? new AbortController().signal,
    batchSize: checkInteger(batchSize, 'batchSize', 1, MAX_BATCH_EVENTS),
    leaseMs: checkInteger(leaseMs, 'leaseMs', 1, MAX_LEASE_MS),
    clock: clockOf(options),
  }
}
