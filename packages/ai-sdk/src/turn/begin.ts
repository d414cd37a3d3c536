import { activeRun, type Run, RunActiveError, startRun } from '@journal/agent'
import { type AnyEvent, LimitExceededError, type Thread, ThreadAppendConflictError } from '@journal/core'
import { ENDS_SESSION, retrying } from '@journal/core/layer'
import { isDeleted } from '../deletion.js'
import { ChatDeletedError } from '../errors.js'
import { withFilesApart } from '../files.js'
import { History } from '../history.js'
import type { Settings } from '../options.js'
import { planTurn } from './plan.js'
import type { Submission } from './submission.js'

export interface ChatTurn {
  readonly run: Run<any>
  readonly answerId: string
  readonly input: readonly AnyEvent[]
  /** It includes the input. Its cursor is from before that. */
  readonly history: History
}

export const ATTEMPTS = 10

/** Commits the request's input and the start of its run together, on the very history that it was judged by. */
export function beginTurn(thread: Thread, request: Request, submission: Submission, settings: Settings) {
  let isAdmitted = false

  async function attempt(): Promise<ChatTurn | Response> {
    const history = await idleHistory(thread)
    const { input: planned, added, answerId } = await planTurn(history, submission, settings.clientTools)
    const input = await withFilesApart(thread, planned, submission.linksFiles)
    if (!isAdmitted) {
      const refusal = await settings.admit?.({ messages: added, thread, request, body: submission.body })
      if (refusal instanceof Response) return refusal
      // Such as `false`, which must not pass for consent.
      if (refusal !== undefined) throw new TypeError('admit must give a Response to refuse a turn, or nothing.')
      isAdmitted = true
    }
    const { cursor: expected } = history
    const metadata = { uiMessageId: answerId }
    // So that a title which comes late cannot bring the chat back into the list.
    const setMarks = { [ENDS_SESSION]: true }
    const run = await startRun(thread, { input, expected, metadata, setMarks, leaseMs: settings.leaseMs }).catch(
      forUser,
    )
    history.add(input)
    return { run, answerId, input, history }
  }

  return retrying([ThreadAppendConflictError], attempt, ATTEMPTS)
}

/** The journal's own words for a limit are for a programmer. */
function forUser(cause: unknown): never {
  if (!(cause instanceof LimitExceededError)) throw cause
  throw new LimitExceededError('The message is too large. Shorten it, or attach a smaller file.', { cause })
}

/** The history of a chat that can be written to. */
export async function idleHistory(thread: Thread): Promise<History> {
  let history = await History.load(thread)
  if (history.conversation.run) {
    const active = await activeRun(thread)
    if (active) throw new RunActiveError(active.id)
    // Looking for the active run has closed a dead one.
    history = await History.load(thread)
  }
  if (await isDeleted(thread, history.cursor)) throw new ChatDeletedError()
  return history
}
