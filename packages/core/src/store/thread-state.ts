import { hashOf } from '../values/fingerprint.js'
import type { AppendRequest, Condition, Frame, ListRequest, ThreadKey, ThreadState } from './session-store.js'

/** The state of a thread that was never written. */
export const UNUSED_THREAD: ThreadState = Object.freeze({
  generation: 1,
  sequence: 0,
  revision: 0,
  header: '',
  live: false,
  updatedAt: 0,
})

/** What a listing gives for a thread whose state cannot be read. Core reports it as damaged. */
export const DAMAGED_THREAD: ThreadState = Object.freeze({ ...UNUSED_THREAD, revision: 1, live: true })

/**
 * The state of a thread whose tombstone was purged at this generation.
 * @example
 * console.log(helpers.purgedThread(3).generation) // 3
 */
export function purgedThread(generation: number): ThreadState {
  return { ...UNUSED_THREAD, generation }
}

/**
 * Says whether a write's condition holds.
 * @example
 * console.log(helpers.satisfies(state, request.condition)) // true
 */
export function satisfies(state: ThreadState, condition: Condition): boolean {
  const { generation, sequence, revision, headerStart, fingerprint } = condition
  return (
    state.generation === generation &&
    (sequence === undefined || state.sequence === sequence) &&
    (revision === undefined || state.revision === revision) &&
    (headerStart === undefined || state.header.startsWith(headerStart)) &&
    (fingerprint === undefined || !state.last?.fingerprint || state.last.fingerprint === fingerprint)
  )
}

/**
 * Whether a stage can never be swapped in any more, so that its parts are to be ignored or removed.
 * @example
 * console.log(helpers.stageIsOvertaken(state, 2)) // false
 */
export function stageIsOvertaken(state: Pick<ThreadState, 'generation' | 'revision'>, generation: number): boolean {
  return generation < state.generation || (generation === state.generation && state.revision > 0)
}

/** In a stored namespace this comes before a nested name. */
export const NESTED = '\u001f'
/** In a stored namespace this comes before the label of a derived thread. */
export const DERIVED = '\u001e'

/**
 * Whether a key is of a hidden thread, such as a snapshot, which no user lists or consumes.
 * @example
 * console.log(helpers.isDerived(key)) // false
 */
export function isDerived({ namespace }: Pick<ThreadKey, 'namespace'>): boolean {
  return namespace.includes(DERIVED)
}

/**
 * Gives the number of events in the frames.
 * @example
 * console.log(helpers.countEvents(frames)) // 2
 */
export function countEvents(frames: readonly Pick<Frame, 'count'>[]): number {
  let count = 0
  for (const frame of frames) count += frame.count
  return count
}

/**
 * Gives the required fields of the state after an append.
 * @example
 * console.log(helpers.stateAfter(state, request).sequence) // 2
 */
export function stateAfter(state: ThreadState, { frames, header, time }: AppendRequest): ThreadState {
  return {
    generation: state.generation,
    sequence: state.sequence + countEvents(frames),
    revision: header === undefined ? state.revision : state.revision + 1,
    header: header ?? state.header,
    live: state.live || header !== undefined,
    updatedAt: time,
  }
}

/**
 * Gives the state after an append with its optional fields, for a store that keeps them.
 * @example
 * const { sequence, last, packed } = helpers.fullStateAfter(state, request)
 */
export function fullStateAfter(state: ThreadState, request: AppendRequest): ThreadState {
  const next: { -readonly [Field in keyof ThreadState]: ThreadState[Field] } = stateAfter(state, request)
  const last = request.last ?? state.last
  if (last) next.last = last
  if (state.packed) next.packed = state.packed
  if (state.lost) next.lost = state.lost
  return next
}

/**
 * Whether an index by activity that has a thread at `indexed` must move it, now that its last event is of `time`.
 * @example
 * console.log(helpers.hasMovedInTime(5000, 5400), helpers.hasMovedInTime(5000, 6000)) // false true
 */
export function hasMovedInTime(indexed: number, time: number): boolean {
  return Math.abs(time - indexed) >= 1000
}

/**
 * One string for a key. No part holds a tab, and a tab sorts below all that they hold, so sessions stay together.
 * @example
 * console.log(JSON.stringify(helpers.joinKey(key))) // "\ts1\tmain"
 */
export function joinKey({ namespace, sessionId, threadId }: ThreadKey): string {
  return `${namespace}\t${sessionId}\t${threadId}`
}

/**
 * What to keep a purged generation under. Two keys that share one take the higher generation, which is harmless.
 * @example
 * const purged = new Map<number, number>()
 * const digest = helpers.digestOfKey(key)
 * purged.set(digest, Math.max(purged.get(digest) ?? 1, state.generation))
 */
export function digestOfKey(key: ThreadKey): number {
  return hashOf(joinKey(key))
}

/**
 * Undoes `joinKey`.
 * @example
 * console.log(helpers.splitKey(helpers.joinKey(key)).threadId) // main
 */
export function splitKey(joined: string): ThreadKey {
  const [namespace = '', sessionId = '', threadId = ''] = joined.split('\t')
  return { namespace, sessionId, threadId }
}

/**
 * What the joined key of every entry in a listing starts with.
 * @example
 * console.log(helpers.joinKey(key).startsWith(helpers.joinedPrefix({ namespace: '', sessionId: 's1' }))) // true
 */
export function joinedPrefix(filter: Omit<ListRequest, 'liveOnly' | 'after' | 'limit'>): string {
  if (filter.namespace === undefined) return filter.namespacePrefix ?? ''
  const session = filter.sessionId === undefined ? (filter.sessionPrefix ?? '') : `${filter.sessionId}\t`
  return `${filter.namespace}\t${session}`
}
