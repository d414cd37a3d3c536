import { checkFunction } from '../values/arguments.js'
import { catchErrors } from './listeners.js'

/**
 * Trouble that no call is waiting to hear of. It goes to the `onWarning` of the journal or of the store, and by default
 * it is a process warning.
 *
 * | `code` | From | Meaning |
 * | --- | --- | --- |
 * | `JOURNAL_EVENTS_NOT_PUBLISHED` | Journal | A publisher failed unawaited. Its later events are not stored. |
 * | `JOURNAL_PACKING_FAILED` | Journal | A thread was not packed. Its events are safe. |
 * | `JOURNAL_SNAPSHOT_FAILED` | Journal | A view was not saved, so it loads more slowly. |
 * | `JOURNAL_CONSUMER_WAITING` | Journal | A consumer is waiting for the store to come back. |
 * | `JOURNAL_SUPERVISOR_WAITING` | Journal | A supervisor of leases is waiting for the store to come back. |
 * | `JOURNAL_THREAD_UNREADABLE` | Journal | A consumer has passed over a thread that it cannot read. |
 * | `JOURNAL_CLEANUP_FAILED` | Journal | A consumer kept its lease, so a standby waits until that lapses. |
 * | `JOURNAL_CLEANUP_FAILED` | Any store | Old content could not be removed. |
 * | `JOURNAL_TORN_TAIL` | File | The bytes of a commit that a crash cut off were moved aside. |
 * | `JOURNAL_SHORTENED` | File | A thread has lost its end. |
 * | `JOURNAL_FILE_OVERWRITTEN` | SQLite | The database was overwritten in place while it was open. |
 * | `JOURNAL_WAKE_UPS_FAILED` | Postgres | The store cannot `LISTEN`, so observers poll. |
 * | `JOURNAL_SENTINEL_UNWATCHED` | Redis | The store cannot listen for a Sentinel's failovers. |
 * | `JOURNAL_UPGRADE_FAILED` | S3 | Some threads are still open to writers of an earlier release. |
 * | `JOURNAL_YIELD_REQUEST_FAILED` | S3 | Other writers could not be asked to pause. |
 * | `JOURNAL_THREAD_UNLISTED` | S3 | A listing cannot name a damaged thread. |
 */
export interface Warning {
  /** Stable, such as `'JOURNAL_CLEANUP_FAILED'`. */
  readonly code: string
  readonly message: string
  readonly cause?: unknown
}

export type Warn = (warning: Warning) => void

type Host = { process?: { emitWarning?(message: string, options: { code: string }): void } }

function emit({ code, message }: Warning): void {
  const { process } = globalThis as Host
  if (process?.emitWarning) process.emitWarning(message, { code })
  else console.warn(`[${code}] ${message}`)
}

/** Reports to the application's `onWarning`, which cannot harm the work that reports; by default, to the process. */
export function warningsTo(onWarning: ((warning: Warning) => unknown) | undefined): Warn {
  if (onWarning === undefined) return emit
  checkFunction(onWarning, 'onWarning')
  return catchErrors(onWarning, (error) => console.error('onWarning threw:', error))
}

/**
 * A driver's error as a few words, without the credentials that a URL in it may hold.
 * @example
 * console.log(helpers.reasonOf(new Error('connection refused'))) // connection refused
 */
export function reasonOf(cause: unknown): string {
  // Node reports a refused connection to a name with several addresses by its code alone.
  const { message, code } = (cause ?? {}) as { message?: unknown; code?: unknown }
  return String(message || code || cause).replace(/(?<=:\/\/)\S*@/g, '')
}
