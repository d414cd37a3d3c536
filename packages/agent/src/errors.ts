import { JournalError } from '@journal/core'

/** The thread has an active run already. */
export class RunActiveError extends JournalError {
  static override readonly code = 'RUN_ACTIVE'
  declare readonly code: 'RUN_ACTIVE'
  readonly runId: string

  constructor(runId: string) {
    super(`The run ${JSON.stringify(runId)} is active on this thread. Wait for it to end, or cancel it.`)
    this.runId = runId
  }
}

/** The run is over: it was finished, cancelled or taken over. */
export class RunEndedError extends JournalError {
  static override readonly code = 'RUN_ENDED'
  declare readonly code: 'RUN_ENDED'
  readonly runId: string

  constructor(runId: string, options?: ErrorOptions) {
    super(`The run ${JSON.stringify(runId)} was finished, cancelled or taken over. Stop its work.`, options)
    this.runId = runId
  }
}
