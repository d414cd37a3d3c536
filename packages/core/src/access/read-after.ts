import { ThreadCursorConflictError } from '../errors.js'
import type { Identity } from '../format/envelope.js'
import { identityIn } from '../format/frame.js'
import { headOf } from '../format/header.js'
import { lastOf } from '../store/frame-range.js'
import type { Page, ThreadState } from '../store/session-store.js'
import type { Address } from '../values/address.js'
import type { Cursor } from '../values/event-types.js'
import { differ, fingerprintOf } from '../values/fingerprint.js'
import { assertCursorValid } from './cursor-check.js'
import type { RetryingStore, RetryOptions } from './retrying-store.js'

/** A page, and the fingerprint of the event just before it in the same history, if that can be known. */
export interface AnchoredPage extends Page {
  readonly before: number | undefined
}

/** Reads as the store does, but starts one event early, which shows in the same round trip what the page follows on. */
export async function readAnchored(
  backend: RetryingStore,
  address: Address,
  after: number,
  through: number,
  maxBytes: number,
  options?: RetryOptions,
): Promise<AnchoredPage> {
  if (after === 0) return { ...(await backend.read(address, 0, through, maxBytes, options)), before: undefined }
  const { state, frames } = await backend.read(address, after - 1, Math.max(through, after), maxBytes, options)
  const isAtHead = state.sequence === after && !!state.last?.fingerprint
  const before = isAtHead ? state.last!.fingerprint : fingerprintOfEvent(identityIn(frames[0], after))
  const rest = frames[0] && lastOf(frames[0]) <= after ? frames.slice(1) : frames
  if (rest.length > 0 || frames.length === 0 || Math.min(state.sequence, through) <= after) {
    return { state, frames: rest, before }
  }
  // The event before was large enough to fill the page.
  const page = await backend.read(address, after, through, maxBytes, options)
  if (isUnchanged(state, page.state)) return { ...page, before }
  return { ...page, before: fingerprintOfEvent((await readEvent(backend, address, after, options)).event) }
}

/** Throws if the event at a cursor is not the one with this fingerprint. Damage is left to whoever reads it. */
export async function assertEventAt(
  backend: RetryingStore,
  address: Address,
  cursor: Cursor,
  fingerprint: number | undefined,
  options?: RetryOptions,
): Promise<void> {
  const { state, event } = await readEvent(backend, address, cursor.sequenceNumber, options)
  assertCursorValid(cursor, state)
  if (differ(fingerprint, fingerprintOfEvent(event))) throw new ThreadCursorConflictError(cursor, headOf(state))
}

export async function readEvent(backend: RetryingStore, address: Address, position: number, options?: RetryOptions) {
  const { state, frames } = await backend.read(address, position - 1, position, 1, options)
  return { state, event: identityIn(frames[0], position) }
}

/** Whether two states are of one history, with no event between them. It may say no for a store without fingerprints. */
export function isUnchanged(a: ThreadState, b: ThreadState): boolean {
  if (a.generation !== b.generation || a.sequence !== b.sequence) return false
  const fingerprint = a.last?.fingerprint
  return fingerprint ? fingerprint === b.last?.fingerprint : a.updatedAt === b.updatedAt
}

export function fingerprintOfEvent(event: Identity | undefined): number | undefined {
  return event && fingerprintOf(event)
}
