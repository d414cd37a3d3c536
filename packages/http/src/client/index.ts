export type {
  AnyEvent,
  AppendResult,
  Batch,
  Committed,
  Cursor,
  LiveProjection,
  ProjectionSnapshot,
  SessionDescriptor,
  ThreadDescriptor,
} from '@journal/core'
export {
  CommitUnknownError,
  CorruptEventError,
  EventIdConflictError,
  formatCursor,
  InvalidArgumentError,
  InvalidEventError,
  JournalError,
  LimitExceededError,
  parseCursor,
  ReadOnlyError,
  SchemaMismatchError,
  StoreUnavailableError,
  ThreadAppendConflictError,
  ThreadCursorConflictError,
  ThreadDeletedError,
  ThreadJournalReplacedError,
  UnknownEventError,
  UnsafeStoreError,
} from '@journal/core'
export { ForbiddenError } from '../wire/messages.js'
export { createClient, type JournalClient, type RemoteListing } from './client.js'
export type { ProjectionStore } from './projection-store.js'
export type { RemoteHistory } from './read.js'
export type { RemoteThread } from './remote-thread.js'
export type { ClientOptions } from './transport.js'
