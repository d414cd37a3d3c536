import { agentEvents, superviseRuns } from '@journal/agent'
import { type Cursor, JournalClosedError, type Thread } from '@journal/core'
import type { Answer } from '../codec/answer.js'
import { sizesOf } from '../codec/beyond.js'
import type { Chunk } from '../codec/chunk.js'
import { ChatChangedError, ChatDeletedError } from '../errors.js'
import type { RunEnd } from '../history.js'
import { missedOf } from './missed.js'

export interface AnswerPosition {
  readonly runId: string
  /** What the client has. Following adds to it. */
  readonly answer: Answer
  /** It lies after the run's start. */
  readonly cursor: Cursor
}

/** Resolves when the client has taken the chunks. */
export type SendChunks = (chunks: Chunk[]) => Promise<void>

/** Sends the rest of a run's answer, in batches as it is committed, and then how it ended, also if its producer dies. */
export async function followAnswer(
  given: Thread<any>,
  position: AnswerPosition,
  send: SendChunks,
  signal: AbortSignal,
): Promise<void> {
  const thread = given.withEvents(agentEvents)
  const done = new AbortController()
  const stopped = AbortSignal.any([signal, done.signal])
  superviseRuns(thread, { signal: stopped }).catch((error) => done.abort(error))
  try {
    while (!(await sendUntilReplaced(thread, position, send, stopped))) {
      // A compaction can come the moment that the run ends, before a reader has had all of it.
      const { runId } = position
      const { chunks, answer, end, cursor } = await missedOf(thread, runId, () => sizesOf(position.answer), stopped)
      if (answer.chunks.length === 0) throw new ChatChangedError()
      await send([...chunks, ...endingOf(end)])
      if (end) return
      position = { runId, answer, cursor }
    }
  } finally {
    done.abort()
  }
}

/** Resolves with true once the run's end is sent. */
async function sendUntilReplaced(thread: Thread<any>, position: AnswerPosition, send: SendChunks, signal: AbortSignal) {
  const { runId, answer, cursor } = position
  answer.seal()
  for await (const update of thread.follow({ after: cursor, signal })) {
    if (update.kind === 'caught-up') continue
    if (update.kind === 'reset') {
      if (update.reason === 'replaced') return false
      throw update.reason === 'deleted' ? new ChatDeletedError() : new ChatChangedError()
    }
    for (const event of update.events) {
      if (event.type !== 'THREAD_RUN_COMPLETED' || event.runId !== runId) answer.take(event)
      else {
        answer.endRun(event.outcome)
        await send([...answer.seal(), ...endingOf(event)])
        return true
      }
    }
    await send(answer.seal())
  }
  throw new JournalClosedError()
}

export function endingOf(end: RunEnd | undefined): Chunk[] {
  if (!end || end.outcome === 'succeeded') return []
  const { outcome, errorMessage } = end
  // That reason keeps a client from sending tool results on by itself, which would undo the stop.
  if (outcome === 'cancelled') return [{ type: 'finish', finishReason: 'interrupted' }, { type: 'abort' }]
  const fallback = outcome === 'interrupted' ? 'The answer was interrupted.' : 'An error occurred.'
  return [{ type: 'error', errorText: errorMessage ?? fallback }]
}
