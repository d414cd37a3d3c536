import type { Thread } from '../api/thread.js'
import { pause } from '../async/pause.js'
import {
  JournalClosedError,
  JournalError,
  MarkConflictError,
  ThreadAppendConflictError,
  ThreadCursorConflictError,
  ThreadDeletedError,
  ThreadJournalReplacedError,
} from '../errors.js'
import type { Lease } from '../lease/lease.js'
import type { ResumeOptions } from '../read/range.js'
import type { Settings } from './options.js'

/** What differs between consuming a thread and consuming a journal. */
export interface Consumer {
  /** Takes the lease on the consumer's record and works. Resolves with whether the consumer is finished. */
  attempt(): Promise<boolean>
  /** The record was deleted, and all that it followed. */
  reportDeleted(): unknown
}

const MAX_STANDBY_MS = 1000
/** Each means that the record is not as this process knew it, so that it has to take the lease again. */
const OVERTAKEN = [MarkConflictError, ThreadAppendConflictError, ThreadCursorConflictError, ThreadJournalReplacedError]

/** Keeps what the application threw, which may be a journal's error too, from being taken for the consumer's own. */
class CallbackFailure extends Error {}

/** Works or stands by until the consumer is finished or stopped. */
export async function drive(consumer: Consumer, settings: Settings, closed: AbortSignal): Promise<void> {
  const { signal, until, leaseMs } = settings
  let isResetOwed = false
  let failures = 0
  while (!signal.aborted) {
    try {
      if (isResetOwed) await calling(() => consumer.reportDeleted(), signal)
      isResetOwed = false
      if (await consumer.attempt()) return
      failures = 0
    } catch (error) {
      if (error instanceof CallbackFailure) throw error.cause
      if (signal.aborted || (closed.aborted && !until)) return
      isResetOwed = error instanceof ThreadDeletedError
      if (isResetOwed) continue
      if (!OVERTAKEN.some((kind) => error instanceof kind)) outlast(error, ++failures, settings)
    }
    await pause(Math.min(MAX_STANDBY_MS, leaseMs / 3), signal, closed)
  }
}

/** Throws unless the consumer should try again. Each outage is reported once. */
export function outlast(error: unknown, failures: number, { name, until, warn }: Settings): void {
  if (until || !(error instanceof JournalError && error.temporary)) throw error
  const message = `The consumer ${JSON.stringify(name)} is waiting for the store. ${error.message}`
  if (failures === 1) warn({ code: 'JOURNAL_CONSUMER_WAITING', message, cause: error })
}

export async function calling(callback: () => unknown, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted()
  try {
    await callback()
  } catch (cause) {
    signal.throwIfAborted()
    throw new CallbackFailure('', { cause })
  }
}

/** Runs `work` under the record's lease. Resolves with false if another holds that. */
export async function whileLeading(
  record: Thread,
  { name, leaseMs, clock, signal, warn }: Settings,
  work: (lease: Lease, signal: AbortSignal) => Promise<void>,
): Promise<boolean> {
  const lease = await record.lease('consumer', { ttlMs: leaseMs, clock })
  if (!lease) return false
  try {
    await work(lease, AbortSignal.any([signal, lease.lost, record.closed]))
    return true
  } finally {
    await lease.release().catch((cause: unknown) => {
      if (cause instanceof JournalClosedError || cause instanceof ThreadDeletedError) return
      const message = `The consumer ${JSON.stringify(name)} could not release its lease, so a standby waits until it lapses.`
      warn({ code: 'JOURNAL_CLEANUP_FAILED', message, cause })
    })
  }
}

/** Whether the store has lost the event that this process saw there. A record that is lost with it cannot tell. */
export async function isLost(thread: Thread<any>, seen: Pick<ResumeOptions, 'after' | 'afterEventId'>) {
  try {
    await thread.read({ ...seen, last: 0 }).toArray()
    return false
  } catch (error) {
    if (error instanceof ThreadJournalReplacedError) return false
    if (error instanceof ThreadCursorConflictError) return true
    throw error
  }
}
