import { LRUCache } from 'lru-cache'
import type { ThreadContext } from '../engine/engine.js'
import { ReadOnlyError } from '../errors.js'
import type { ThreadState } from '../store/session-store.js'
import { checkFunction } from '../values/arguments.js'
import { commitMarks } from './commit-marks.js'
import { expiryMark, type StoredLease } from './lease-marks.js'

export interface ClockOptions {
  /** Gives epoch milliseconds. Default `Date.now`. It decides only when a silent holder counts as dead. */
  clock?: (() => number) | undefined
}

export const systemClock = () => Date.now()

export function clockOf({ clock }: ClockOptions): () => number {
  if (clock === undefined || clock === Date.now) return systemClock
  checkFunction(clock, 'clock')
  return clock
}

/** The fences that are being renewed in this process, each with the engine that holds it. */
export const heldHere = new Map<string, object>()

const firstSeen = new LRUCache<string, number>({ max: 1000 })

/** When a lease lapses by this clock, which is not always when its holder said. */
export function expiryOf(context: ThreadContext, lease: StoredLease, state: ThreadState, clock: () => number): number {
  const { fence, expiry, terms } = lease
  const now = clock()
  // After a pause of the whole process, its own holder is alive and about to renew.
  if (expiry <= now && clock === systemClock && heldHere.get(fence) === context.engine) return now + terms.ttlMs / 3
  if (expiry <= now + 2 * terms.ttlMs) return expiry
  // The holder's clock was far ahead. It last renewed no later than the thread's last write, or our first sight of it.
  const renewal = `${fence} ${state.revision}`
  const seenAt = Math.min(firstSeen.get(renewal) ?? now, now)
  firstSeen.set(renewal, seenAt)
  return Math.min(seenAt, state.updatedAt) + terms.ttlMs
}

/** Stores an earlier expiry, for processes that come later. A living holder renews before it is reached. */
export async function correctExpiry(context: ThreadContext, lease: StoredLease, expiresAt: number): Promise<void> {
  if (expiresAt >= lease.expiry) return
  const setMarks = expiryMark(lease.name, expiresAt)
  await commitMarks(context, [], { requireMarks: lease.marks, setMarks }).catch(unlessReadOnly)
}

export function unlessReadOnly(error: unknown): 'read-only' {
  if (error instanceof ReadOnlyError) return 'read-only'
  throw error
}
