import { isFinal, type RetryingStore, type StoreCall, unavailable } from '../access/retrying-store.js'
import type { Deadline } from '../async/clock.js'
import { backOff } from '../async/pause.js'
import { CommitUnknownError, JournalError, StoreUnavailableError } from '../errors.js'
import { tryDecodeHeader, writerOf } from '../format/header.js'
import type { Condition, ThreadState } from '../store/session-store.js'
import { satisfies } from '../store/thread-state.js'

/**
 * What became of a write that was not acknowledged: it committed; it has not, but still can; it has not, and never
 * can; or it must not be sent again, and the store cannot show that it did not commit and never will.
 */
export type WriteOutcome<Result> = { committed: Result } | 'possible' | 'impossible' | 'untraceable'

// Small and soon constant, so that a writer that has lost often is not slower to try than one that has just come.
const MAX_RACE_DELAY_MS = 16

/**
 * Sends a write until it is known to have committed, or known never to (`undefined`). Only the very same request is
 * sent again, and its condition can hold only once, so it cannot commit twice.
 */
export async function deliver<Result extends number | true>(
  backend: RetryingStore,
  deadline: Deadline,
  send: StoreCall<Result | undefined>,
  trace: () => Promise<WriteOutcome<Result>>,
): Promise<Result | undefined> {
  let doubt: ErrorOptions | undefined
  try {
    for (let attempt = 0; ; attempt++) {
      let fault: ErrorOptions | undefined
      try {
        const result = await backend.attempt(send, deadline)
        backend.writeOutage.end()
        // Any other answer, such as a custom store's `null`, is not taken on trust.
        if (typeof result === 'number' || result === true) return result
      } catch (cause) {
        if (isFinal(cause) && !doubt) throw cause
        fault = { cause }
        if (!(cause instanceof JournalError)) doubt ??= fault
      }
      const outcome = await trace()
      if (typeof outcome === 'object') return outcome.committed
      if (outcome === 'impossible' || (outcome === 'untraceable' && !doubt)) return undefined
      if (!fault && outcome === 'possible') await yieldToRivals(attempt, deadline)
      else if (outcome === 'possible' && !isFinal(fault?.cause) && !deadline.hasPassed) {
        backend.writeOutage.failed()
        await backend.writeOutage.beforeRetry(attempt, deadline)
        // A try with no time left could only turn a sure refusal into a doubt.
        if (deadline.hasPassed && !doubt) throw unavailable(fault?.cause)
      } else throw unavailable(fault?.cause)
    }
  } catch (error) {
    throw doubt ? new CommitUnknownError([], doubt) : error
  }
}

export async function yieldToRivals(attempt: number, deadline: Deadline): Promise<void> {
  if (attempt > 0 && deadline.hasPassed) {
    throw new StoreUnavailableError(
      'Other writers to this thread kept winning until timeoutMs. Nothing was changed. Try again, or raise timeoutMs.',
      { temporary: true },
    )
  }
  await backOff(attempt, MAX_RACE_DELAY_MS)
}

/** The outcome of a write that would have put `token` into the header. */
export function outcomeOfHeaderWrite(state: ThreadState, condition: Condition, token: string): WriteOutcome<true> {
  if (satisfies(state, condition)) return 'possible'
  const revision = condition.revision! + 1
  const hasBeenMade = state.revision >= revision
  const writer = hasBeenMade ? writerOf(state, revision) : undefined
  if (writer === token) return { committed: true }
  if (mayHaveBeenPurged(state, condition)) return 'untraceable'
  return hasBeenMade && writer === undefined ? 'untraceable' : 'impossible'
}

/** A purge starts the revisions again. There was none if the header still remembers the one that the write rests on. */
function mayHaveBeenPurged(state: ThreadState, { generation, revision, headerStart }: Condition): boolean {
  const former = state.revision >= revision! && writerOf(state, revision!)
  return (tryDecodeHeader(state)?.deleted ?? 0) >= generation && !(former && headerStart?.includes(former))
}
