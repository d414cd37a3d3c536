import { activeRun, type Run, RunActiveError, startRun } from '@journal/agent'
import { type Committed, type Thread, ThreadAppendConflictError } from '@journal/core'
import { retrying } from '@journal/core/layer'
import { History } from '../history/history.js'
import type { Settings } from '../options.js'
import { planTurn } from './plan.js'
import type { Submission } from './submission.js'

export interface Turn {
  readonly run: Run<any>
  readonly answerId: string
  /** The ids of the approvals that this request decided. */
  readonly decided: ReadonlySet<string>
  /** It includes the request's input. Its cursor is from before that. */
  readonly history: History
}

const ATTEMPTS = 10

/** Commits the request's input and the start of its run together, on the very history that it was judged by. */
export function beginTurn(thread: Thread, submission: Submission, settings: Settings): Promise<Turn> {
  return retrying([ThreadAppendConflictError], () => attempt(thread, submission, settings), ATTEMPTS)
}

async function attempt(thread: Thread, submission: Submission, settings: Settings): Promise<Turn> {
  const active = await activeRun(thread)
  if (active) throw new RunActiveError(active.id)
  const history = await History.load(thread)
  const { input, answerId } = await planTurn(history, submission, settings.clientTools)
  const { cursor: expected } = history
  const metadata = { uiMessageId: answerId }
  const run = await startRun(thread, { input, expected, metadata, leaseMs: settings.leaseMs })
  for (const [index, event] of input.entries()) {
    history.take({ ...event, threadSequenceNumber: expected.sequenceNumber + index + 1 } as Committed)
  }
  return { run, answerId, decided: new Set(input.flatMap(({ uiChunk }) => uiChunk?.approvalId ?? [])), history }
}
