import { JournalError } from '@journal/core'

/** A run's next checkpoint would have hidden another run's, or followed one that is gone. */
export class ThreadMovedOnError extends JournalError {
  static override readonly code = 'THREAD_MOVED_ON'
  declare readonly code: 'THREAD_MOVED_ON'
}
