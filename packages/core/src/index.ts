/**
 * The journal, its threads and its errors. Every store package exports all of this, so one import is enough.
 * @packageDocumentation
 * @example
 * import { consume, formatCursor, Journal, localPublisher, memoryStore, parseCursor } from '@journal/memory'
 *
 * const journal = new Journal(memoryStore())
 * const thread = journal.thread({ sessionId: 's1', threadId: 'main' })
 * await thread.append([{ type: 'NOTE', text: 'Hello', eventId: 'first' }])
 *
 * const notes = thread.view<string[]>({
 *   name: 'notes',
 *   version: 1,
 *   initial: () => [],
 *   reduce: (texts, { text }) => [...texts, text],
 *   save: (texts) => ({ rows: texts.map((text, index) => [String(index), text]) }),
 *   load: ({ rows }) => [...rows.values()],
 * })
 */

export { Journal, type JournalOptions } from './api/journal.js'
export type { Damage, Maintenance, RestoreOptions, ScanItem } from './api/maintenance.js'
export type { Session } from './api/session.js'
export type { Thread } from './api/thread.js'
export type { Warning } from './async/warnings.js'
export { consume } from './consume/consume.js'
export type { ConsumeJournalOptions, ConsumeOptions, EventOrigin } from './consume/options.js'
export * from './errors.js'
export type { EventOf, EventRegistry, VersionedEvent } from './events/registry.js'
export {
  LiveProjection,
  type LiveProjectionOptions,
  type ProjectionSnapshot,
} from './follow/live-projection.js'
export type { RemoteSnapshot } from './follow/remote-snapshot.js'
export type { FollowOptions, Observable, Reset, ResetReason, ThreadUpdate } from './follow/updates.js'
export type { ClockOptions } from './lease/expiry.js'
export type { Lease } from './lease/lease.js'
export type { LeaseState, Leases } from './lease/lease-state.js'
export type { SuperviseOptions } from './lease/supervise.js'
export type { LeaseOptions } from './lease/take.js'
export type { SessionDescriptor, SessionsOptions, ThreadDescriptor, ThreadsOptions } from './listing/descriptors.js'
export type { Listing, PageOptions } from './listing/listing.js'
export type { ThreadRecord } from './listing/record.js'
export type { PackResult } from './pack/packer.js'
export { type LocalPublisherOptions, localPublisher } from './publish/local-publisher.js'
export type { Publisher, PublishOptions } from './publish/publisher.js'
export type { PublisherOptions } from './publish/thread-publisher.js'
export type { ObserveOptions } from './read/observe.js'
export type { ReadOptions } from './read/range.js'
export type { History, Reducer } from './read/read.js'
export type { DurableStoreOptions } from './store/durable-store.js'
export type { SessionStore } from './store/session-store.js'
export { formatCursor, parseCursor } from './values/cursor.js'
export type * from './values/event-types.js'
export type { Limits } from './values/limits.js'
export type { SavedState, StoredState, ViewDefinition } from './view/definition.js'
export type { ViewPage, ViewPageOptions } from './view/page.js'
export type { View, ViewState } from './view/view.js'
export type { AppendResult } from './write/calls.js'
export type { WriteOptions } from './write/conditions.js'
export type { DeleteOptions } from './write/delete.js'
export type { PurgeOptions, PurgeResult } from './write/purge.js'
export type { ReplaceOptions } from './write/replace.js'
