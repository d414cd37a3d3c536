import type { ThreadContext } from '../engine/engine.js'
import { Registry } from '../events/registry.js'
import { headOf } from '../format/header.js'
import type { ThreadState } from '../store/session-store.js'
import { checkOptions } from '../values/arguments.js'
import { parsePinnedCursor } from '../values/cursor.js'
import type { AnyEvent, BaseEvent, Cursor, Marks, Proposed } from '../values/event-types.js'
import { endLease } from './commit-marks.js'
import { type ClockOptions, clockOf, correctExpiry, expiryOf, unlessReadOnly } from './expiry.js'
import { fenceMark, lapseEvents, leasesIn, type StoredLease } from './lease-marks.js'

/** A lease as anyone sees it. */
export interface LeaseState<Event extends BaseEvent = AnyEvent> {
  name: string
  /** The head just before it was taken. */
  after: Cursor
  expiresAt: number
  lapsed: boolean
  /** Its marks, the holder's own included. As `requireMarks` they hold until it is renewed or ends. */
  marks: Marks
  /** They hold while it has this holder. */
  conditions: { requireMarks: Marks }
  /** Ends it, in one commit with `events` and without `onLapse`. Resolves with false if it had ended. */
  revoke(events?: readonly Proposed<Event>[]): Promise<boolean>
}

export interface Leases<Event extends BaseEvent = AnyEvent> {
  head: Cursor
  leases: LeaseState<Event>[]
}

export async function readLeases(context: ThreadContext, options?: ClockOptions): Promise<Leases> {
  const clock = clockOf(checkOptions(options, ['clock']))
  const { state } = await context.engine.backend.head(context)
  return { head: headOf(state, context), leases: leasesIn(state).map((lease) => stateOf(context, lease, state, clock)) }
}

export async function endLapsedLeases(context: ThreadContext, options?: ClockOptions): Promise<Leases> {
  const clock = clockOf(checkOptions(options, ['clock']))
  for (;;) {
    const { state } = await context.engine.backend.head(context)
    const leases = await endLapsedIn(context, state, clock)
    if (leases) return { head: headOf(state, context), leases }
  }
}

/** Gives the living leases, or `undefined` if the thread has changed and must be read again. */
export async function endLapsedIn(
  context: ThreadContext,
  state: ThreadState,
  clock: () => number,
): Promise<LeaseState[] | undefined> {
  const living: LeaseState[] = []
  for (const stored of leasesIn(state)) {
    const lease = stateOf(context, stored, state, clock)
    if (lease.lapsed) {
      if ((await endAsLapsed(context, stored, clock()).catch(unlessReadOnly)) !== 'read-only') return undefined
    } else {
      await correctExpiry(context, stored, lease.expiresAt)
      living.push(lease)
    }
  }
  return living
}

export function endAsLapsed(context: ThreadContext, stored: StoredLease, now: number): Promise<boolean> {
  const { marks } = stored
  // Requiring the expiry too spares a holder that has renewed in the meantime.
  return endLease({ ...context, registry: Registry.ANY }, marks, lapseEvents(stored, now), { requireMarks: marks })
}

function stateOf(context: ThreadContext, stored: StoredLease, state: ThreadState, clock: () => number): LeaseState {
  const { name, fence, terms, marks } = stored
  const expiresAt = expiryOf(context, stored, state, clock)
  const conditions = { requireMarks: fenceMark(name, fence) }
  return {
    name,
    after: parsePinnedCursor(terms.after),
    expiresAt,
    lapsed: expiresAt <= clock(),
    marks,
    conditions,
    revoke: (events = []) => endLease(context, marks, events, conditions),
  }
}
