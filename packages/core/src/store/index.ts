/**
 * The `SessionStore` interface, and helpers for a store of your own. [Write a store](../custom-store.md) uses them in
 * order.
 * @packageDocumentation
 * @example
 * import * as helpers from '@journal/core/store'
 *
 * const key = { namespace: '', sessionId: 's1', threadId: 'main' }
 * const state = helpers.UNUSED_THREAD
 * const frames = [{ text: 'two events', count: 2, ids: [] }]
 * const request = { key, condition: { generation: 1, sequence: 0 }, frames, time: Date.now() }
 */

export { reasonOf, type Warn, type Warning } from '../async/warnings.js'
export {
  assertUsable,
  exactFormat,
  type Migration,
  newerFormat,
  pendingMigrations,
  type StoredFormat,
} from '../format/versions.js'
export { checkOptions } from '../values/arguments.js'
export {
  DURABLE_STORE_OPTIONS,
  type DurableStoreOptions,
  durableStore,
  type OpenStore,
  type StoreSettings,
  storeOpenedBy,
} from './durable-store.js'
export { nothingChanged, OutcomeUnknownError, stageGone } from './failures.js'
export { indexHolding, lastOf, positionFrames, selectFrames } from './frame-range.js'
export { type GroupOptions, grouped } from './grouped.js'
export { assertLocksHold, assertMemoryIsShared } from './mounts.js'
export type * from './session-store.js'
export { STAGE_LIFETIME_MS, Sweeper } from './sweeper.js'
export {
  countEvents,
  DAMAGED_THREAD,
  DERIVED,
  digestOfKey,
  fullStateAfter,
  hasMovedInTime,
  isDerived,
  joinedPrefix,
  joinKey,
  purgedThread,
  satisfies,
  splitKey,
  stageIsOvertaken,
  stateAfter,
  UNUSED_THREAD,
} from './thread-state.js'
export { waitAtMost } from './wait-at-most.js'
export { Watchers } from './watchers.js'
