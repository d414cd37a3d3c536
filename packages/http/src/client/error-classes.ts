// The errors that can cross the wire.
export {
  CommitUnknownError,
  CorruptEventError,
  EventIdConflictError,
  InvalidArgumentError,
  InvalidEventError,
  JournalError,
  LimitExceededError,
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
