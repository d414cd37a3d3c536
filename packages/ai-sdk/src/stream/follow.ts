import { observeRun } from '@journal/agent'
import { type Cursor, type Thread, ThreadJournalReplacedError } from '@journal/core'
import { ChatChangedError } from '../errors.js'
import type { Answer } from '../history/answer.js'
import type { Chunk } from '../history/chunk.js'
import { History, type RunEnd } from '../history/history.js'

export interface Position {
  readonly runId: string
  /** What the client has. Following adds to it. */
  readonly answer: Answer
  readonly cursor: Cursor
  /** Whether the cursor lies within the run, and not before its start. */
  readonly isWithin: boolean
}

/** Yields the rest of a run's answer, in batches as it is committed, and then how it ended. */
export async function* follow(thread: Thread, position: Position, signal: AbortSignal): AsyncGenerator<Chunk[]> {
  const { runId, answer, cursor, isWithin } = position
  try {
    const batches = observeRun(thread, { id: runId, after: cursor }, { after: isWithin ? cursor : undefined, signal })
    let sent = answer.chunks.length
    answer.sealedFrom(sent)
    for await (const { events } of batches) {
      for (const event of events) answer.take(event)
      const last = events.at(-1)!
      const end = last.type === 'THREAD_RUN_COMPLETED' && last.runId === runId ? (last as RunEnd) : undefined
      if (end) answer.endRun(end.outcome)
      yield [...answer.sealedFrom(sent), ...(end ? endingOf(end) : [])]
      if (end) return
      sent = answer.chunks.length
    }
  } catch (error) {
    if (!(error instanceof ThreadJournalReplacedError)) throw error
    // A compaction can come the moment that the run ends, before a reader has had all of it.
    const { lastRun, cursor: head } = await History.load(thread, signal)
    if (lastRun?.id !== runId || lastRun.answer.chunks.length === 0) throw new ChatChangedError()
    yield lastRun.answer.beyond(answer)
    if (lastRun.end) return yield endingOf(lastRun.end)
    return yield* follow(thread, { runId, answer: lastRun.answer, cursor: head, isWithin: true }, signal)
  }
  throw new ChatChangedError()
}

export function endingOf({ outcome, errorMessage }: RunEnd): Chunk[] {
  if (outcome === 'succeeded') return []
  // That reason keeps a client from sending tool results on by itself, which would undo the stop.
  if (outcome === 'cancelled') return [{ type: 'finish', finishReason: 'interrupted' }, { type: 'abort' }]
  const fallback = outcome === 'interrupted' ? 'The answer was interrupted.' : 'An error occurred.'
  return [{ type: 'error', errorText: errorMessage ?? fallback }]
}
