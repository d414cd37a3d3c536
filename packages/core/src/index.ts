export { type Cursor, formatCursor, parseCursor } from './cursor.js'
export * from './errors.js'
export type * from './event-types.js'
export type { EventOf, EventRegistry, VersionedEvent } from './events/registry.js'
export { Journal, type JournalOptions } from './journal.js'
export type { Limits } from './limits.js'
export type { SessionDescriptor, SessionsOptions, ThreadDescriptor, ThreadsOptions } from './listing/descriptors.js'
export type { Listing, PageOptions } from './listing/listing.js'
export {
  LiveProjection,
  type LiveProjectionOptions,
  type Observable,
  type ProjectionSnapshot,
} from './live-projection.js'
export type { Damage, Maintenance, RestoreOptions, ScanItem, ThreadRecord } from './maintenance.js'
export {
  type LocalPublisherOptions,
  localPublisher,
  type Publisher,
  type PublisherOptions,
  type PublishOptions,
} from './publisher.js'
export type { ObserveOptions } from './read/observe.js'
export type { ReadOptions } from './read/range.js'
export type { History, Reducer } from './read/read.js'
export type { Session } from './session.js'
export type { DurableStoreOptions, SessionStore } from './store/session-store.js'
export type { Thread } from './thread.js'
export type { AppendResult } from './write/calls.js'
export type { WriteOptions } from './write/conditions.js'
export type { DeleteOptions } from './write/delete.js'
export type { ReplaceOptions } from './write/replace.js'
