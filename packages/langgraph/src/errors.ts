import { JournalError } from '@journal/core'

/** A run's next step would have hidden or changed another run's, or followed one that is gone. */
export class ThreadMovedOnError extends JournalError {
  static override readonly code = 'THREAD_MOVED_ON'
  declare readonly code: 'THREAD_MOVED_ON'
}
