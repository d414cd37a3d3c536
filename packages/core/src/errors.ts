import type { AnyEvent, Cursor, JsonValue } from './values/event-types.js'

const BRAND = Symbol.for('@journal/error')

const at = ({ generation, sequenceNumber }: Cursor) => `${generation}:${sequenceNumber}`

/** The base of every error. Branch on `code`, since messages may change. The driver's error, if any, is its `cause`. */
export class JournalError extends Error {
  /** The `code` of this class's errors. */
  static readonly code: string = 'JOURNAL_ERROR'
  readonly code: string
  /** Whether the same call may succeed later, with nothing put right. */
  readonly temporary: boolean

  constructor(message: string, options?: ErrorOptions & { temporary?: boolean }) {
    super(message, options)
    this.temporary = options?.temporary ?? false
    this.name = new.target.name
    this.code = new.target.code
  }

  get [BRAND](): true {
    return true
  }

  // Compares codes and not prototypes, so that it works across two installed copies of core. A subclass with
  // no code of its own can be told from its parent only the usual way.
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (!Object.hasOwn(this, 'code')) return Function.prototype[Symbol.hasInstance].call(this, value)
    if (typeof value !== 'object' || value === null || !(BRAND in value)) return false
    return this === JournalError || (value as JournalError).code === this.code
  }
}

/** The head was not the `expected` cursor. */
export class ThreadAppendConflictError extends JournalError {
  static override readonly code = 'APPEND_CONFLICT'
  declare readonly code: 'APPEND_CONFLICT'
  readonly expected: Cursor
  readonly actual: Cursor

  constructor(expected: Cursor, actual: Cursor) {
    super(
      at(actual) === at(expected)
        ? `The thread is at ${at(actual)} again, with other events: the store lost some. Read it from the start.`
        : `The thread is at ${at(actual)}, not at the expected ${at(expected)}. Read what is new, then try again.`,
    )
    this.expected = expected
    this.actual = actual
  }
}

/** The cursor is ahead of the head, or the store has lost its event. */
export class ThreadCursorConflictError extends JournalError {
  static override readonly code = 'CURSOR_CONFLICT'
  declare readonly code: 'CURSOR_CONFLICT'
  readonly cursor: Cursor
  readonly head: Cursor

  constructor(cursor: Cursor, head: Cursor) {
    super(
      `The cursor ${at(cursor)} is not part of this thread, whose head is ${at(head)}. It belongs to another ` +
        'thread, or the store lost events. Read again from the start.',
    )
    this.cursor = cursor
    this.head = head
  }
}

/** The thread's events were replaced after the cursor. */
export class ThreadJournalReplacedError extends JournalError {
  static override readonly code = 'JOURNAL_REPLACED'
  declare readonly code: 'JOURNAL_REPLACED'
  /** Where to start again. */
  readonly cursor: Cursor

  constructor(cursor: Cursor) {
    super(`The thread's journal was replaced. Drop what you built from it and read again after ${at(cursor)}.`)
    this.cursor = cursor
  }
}

/** The thread was deleted after the cursor. */
export class ThreadDeletedError extends JournalError {
  static override readonly code = 'THREAD_DELETED'
  declare readonly code: 'THREAD_DELETED'
  /** Where to start again. */
  readonly cursor: Cursor

  constructor(cursor: Cursor) {
    super(`The thread was deleted. Drop what you built from it; anything written since comes after ${at(cursor)}.`)
    this.cursor = cursor
  }
}

/** A mark did not have the value that `requireMarks` asked for. */
export class MarkConflictError extends JournalError {
  static override readonly code = 'MARK_CONFLICT'
  declare readonly code: 'MARK_CONFLICT'
  readonly mark: string
  readonly expected: JsonValue
  readonly actual: JsonValue

  constructor(mark: string, expected: JsonValue, actual: JsonValue) {
    super(`The mark ${JSON.stringify(mark)} does not have the required value. Read the marks, then decide again.`)
    this.mark = mark
    this.expected = expected
    this.actual = actual
  }
}

/** The id is stored already, with other content. */
export class EventIdConflictError extends JournalError {
  static override readonly code = 'EVENT_ID_CONFLICT'
  declare readonly code: 'EVENT_ID_CONFLICT'
  readonly eventId: string

  constructor(eventId: string) {
    super(`The event id ${JSON.stringify(eventId)} is taken by an event with other content. Give this one a new id.`)
    this.eventId = eventId
  }
}

/** An event is not plain JSON, fails its schema, or has an id that comes twice in the call. */
export class InvalidEventError extends JournalError {
  static override readonly code = 'INVALID_EVENT'
  declare readonly code: 'INVALID_EVENT'
  /** Where the bad value is, such as `events[2].usage.cost`. */
  readonly path: string

  constructor(path: string, problem: string, options?: ErrorOptions) {
    super(`${path}: ${problem}`, options)
    this.path = path
  }
}

/** The registry lacks a stored event's type, or cannot read its version. */
export class UnknownEventError extends JournalError {
  static override readonly code = 'UNKNOWN_EVENT'
  declare readonly code: 'UNKNOWN_EVENT'
  /** The event's own position. */
  readonly cursor: Cursor

  constructor(cursor: Cursor, problem: string) {
    super(`The event at ${at(cursor)} is unknown: ${problem}`)
    this.cursor = cursor
  }
}

/** A stored event is damaged, or fails its schema or its upcast. */
export class CorruptEventError extends JournalError {
  static override readonly code = 'CORRUPT_EVENT'
  declare readonly code: 'CORRUPT_EVENT'
  /** The position of the first event that cannot be read. */
  readonly cursor: Cursor

  constructor(cursor: Cursor, problem: string, options?: ErrorOptions & { advice?: string }) {
    const advice = options?.advice ?? 'Repair the thread, or restore a backup.'
    super(`The journal is corrupt at ${at(cursor)}: ${problem} ${advice}`, options)
    this.cursor = cursor
  }
}

/** The write may or may not have been committed. */
export class CommitUnknownError extends JournalError {
  static override readonly code = 'COMMIT_UNKNOWN'
  declare readonly code: 'COMMIT_UNKNOWN'
  /** An append's events with their ids, so that appending them again adds nothing twice. */
  readonly events: (AnyEvent & { eventId: string })[]

  constructor(events: (AnyEvent & { eventId: string })[], options?: ErrorOptions) {
    const advice = events.length > 0 ? 'Append error.events again: their ids make that safe.' : 'Read the head to see.'
    super(`The store did not say whether the write was committed. ${advice}`, { ...options, temporary: true })
    this.events = events
  }
}

/** The call failed, and certainly committed nothing. A journal retries a `temporary` one until its `timeoutMs`. */
export class StoreUnavailableError extends JournalError {
  static override readonly code = 'STORE_UNAVAILABLE'
  declare readonly code: 'STORE_UNAVAILABLE'
}

/** An id, a cursor or an option is wrong. */
export class InvalidArgumentError extends JournalError {
  static override readonly code = 'INVALID_ARGUMENT'
  declare readonly code: 'INVALID_ARGUMENT'
}

/** Something is larger than its limit, which the message names. */
export class LimitExceededError extends JournalError {
  static override readonly code = 'LIMIT_EXCEEDED'
  declare readonly code: 'LIMIT_EXCEEDED'
}

/** The stored format is too new for this release, or a Postgres schema needs `migrate`. */
export class SchemaMismatchError extends JournalError {
  static override readonly code = 'SCHEMA_MISMATCH'
  declare readonly code: 'SCHEMA_MISMATCH'
}

/** The store could lose an acknowledged event. The message names the setting to change. */
export class UnsafeStoreError extends JournalError {
  static override readonly code = 'UNSAFE_STORE'
  declare readonly code: 'UNSAFE_STORE'
}

/** The store was opened with `readOnly`. */
export class ReadOnlyError extends JournalError {
  static override readonly code = 'READ_ONLY'
  declare readonly code: 'READ_ONLY'
}

/** A workflow's material is still in its object store. Sweep the namespace's workflows, and erase again. */
export class EraseIncompleteError extends JournalError {
  static override readonly code = 'ERASE_INCOMPLETE'
  declare readonly code: 'ERASE_INCOMPLETE'

  constructor() {
    super(
      "The namespace's threads are deleted, but its workflows' material is still in their object store. " +
        'Run workflows.sweep() on that namespace to remove it, and then erase again.',
    )
  }
}

/** The journal was closed. */
export class JournalClosedError extends JournalError {
  static override readonly code = 'CLOSED'
  declare readonly code: 'CLOSED'

  constructor() {
    super('The journal is closed. Create a new Journal to go on.')
  }
}
