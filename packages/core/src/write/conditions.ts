import { MarkConflictError, ThreadAppendConflictError, ThreadDeletedError } from '../errors.js'
import { copyValues, type Header } from '../format/header.js'
import type { ThreadKey, ThreadState } from '../store/session-store.js'
import { hasSource } from '../values/address.js'
import { checkOptions } from '../values/arguments.js'
import { checkCursor } from '../values/cursor.js'
import type { Cursor, Marks } from '../values/event-types.js'
import { differ } from '../values/fingerprint.js'
import { equalJson } from '../values/json.js'
import { fingerprintIn, type Origin } from '../values/pin.js'

export interface WriteOptions {
  /** Must equal the head, or the write fails with `APPEND_CONFLICT`. */
  expected?: Cursor | undefined
  /** Marks that must have these values, `null` for unset, or the write fails with `MARK_CONFLICT`. */
  requireMarks?: Marks | undefined
  /** Marks to set in the same commit; `null` removes one. */
  setMarks?: Marks | undefined
  /** Fails with `THREAD_DELETED` if a delete came after this cursor, instead of starting the thread again. */
  notDeletedSince?: Cursor | undefined
  /** The same, and also fails with `JOURNAL_REPLACED` after a replace. Unlike `expected`, it allows for appends. */
  notReplacedSince?: Cursor | undefined
  /** Cancels the write if it has not been sent yet. */
  signal?: AbortSignal | undefined
}

/** A layer's option for events that belong together: one that is there already fails the append with `EVENT_ID_CONFLICT`. */
export const ALL_NEW: unique symbol = Symbol.for('@journal/core.allNew')

export interface LayerWriteOptions extends WriteOptions {
  [ALL_NEW]?: boolean | undefined
}

export const NO_OPTIONS: WriteOptions = Object.freeze({})

export const WRITE_OPTIONS = [
  'expected',
  'requireMarks',
  'setMarks',
  'notDeletedSince',
  'notReplacedSince',
  'signal',
] as const

/** Checks and copies, so that later changes to the caller's objects have no effect. */
export function copyWriteOptions(
  options: LayerWriteOptions | undefined,
  known: readonly (keyof WriteOptions)[] = WRITE_OPTIONS,
): LayerWriteOptions {
  if (options === undefined) return NO_OPTIONS
  const checked = checkOptions(options, known)
  const { expected, requireMarks, setMarks, notDeletedSince, notReplacedSince, signal } = checked
  signal?.throwIfAborted()
  return {
    expected: expected === undefined ? undefined : checkCursor(expected, 'expected'),
    requireMarks: requireMarks === undefined ? undefined : copyValues(requireMarks, 'requireMarks'),
    setMarks: setMarks === undefined ? undefined : copyValues(setMarks, 'setMarks'),
    notDeletedSince: notDeletedSince === undefined ? undefined : checkCursor(notDeletedSince, 'notDeletedSince'),
    notReplacedSince: notReplacedSince === undefined ? undefined : checkCursor(notReplacedSince, 'notReplacedSince'),
    signal,
    [ALL_NEW]: checked[ALL_NEW],
  }
}

/** A derived thread is sealed before its tombstone is purged, and stays so afterwards. */
export function withSeal(header: Header, key: ThreadKey, state: ThreadState): Header {
  return state.revision === 0 && state.generation > 1 && hasSource(key) ? { ...header, sealed: true } : header
}

export function assertNotDeleted(header: Header, sinceGeneration: number | undefined, generation: number): void {
  if (header.sealed || (sinceGeneration !== undefined && (header.deleted ?? 0) >= sinceGeneration)) {
    throw new ThreadDeletedError({ generation, sequenceNumber: 0 })
  }
}

/** `pending` events are to come between the state and this write. */
export function assertExpected(expected: Cursor, state: ThreadState, thread: Origin, pending = 0): void {
  const actual = { generation: state.generation, sequenceNumber: state.sequence + pending }
  const isAtHead = expected.generation === actual.generation && expected.sequenceNumber === actual.sequenceNumber
  const fingerprint = fingerprintIn(expected, thread)
  // A pinned cursor stands after an event that was committed, so never after one that is pending.
  const isOtherEvent = pending > 0 ? fingerprint !== undefined : differ(fingerprint, state.last?.fingerprint)
  if (!isAtHead || isOtherEvent) throw new ThreadAppendConflictError(expected, actual)
}

export function assertMarks(required: Marks, { marks = {} }: Header): void {
  for (const [name, expected] of Object.entries(required)) {
    const actual = Object.hasOwn(marks, name) ? marks[name]! : null
    if (!equalJson(expected, actual)) throw new MarkConflictError(name, expected, actual)
  }
}
