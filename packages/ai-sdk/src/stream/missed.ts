import { agentEvents } from '@journal/agent'
import { isTransient } from '@journal/agent/layer'
import { type Thread, ThreadJournalReplacedError } from '@journal/core'
import { retrying } from '@journal/core/layer'
import type { Answer } from '../codec/answer.js'
import { chunksBeyond } from '../codec/beyond.js'
import type { Chunk } from '../codec/chunk.js'
import { isDeleted } from '../deletion.js'
import { ChatChangedError, ChatDeletedError } from '../errors.js'
import { History } from '../history.js'

/** What a run has committed beyond the sizes that a reader has of its answer, and where that leaves the reader. */
export function missedOf(
  thread: Thread<any>,
  runId: string | null,
  sizesIn: (answer: Answer) => readonly number[],
  signal: AbortSignal,
) {
  return retrying([ThreadJournalReplacedError], async () => {
    const history = await History.loadEnd(thread, signal)
    if (await isDeleted(thread, history.cursor)) throw new ChatDeletedError()
    const run = history.lastRun()
    if (run?.id !== runId) throw new ChatChangedError()
    const counted = chunksBeyond(run.answer, sizesIn(run.answer))
    const count = counted.reduce((sum, chunk) => sum + (isTransient(chunk) ? chunk.count : 0), 0)
    const transient = await lastTransient(thread, history, run.answer.id, count, signal)
    const chunks = counted.flatMap((chunk) => (isTransient(chunk) ? transient.splice(0, chunk.count) : chunk))
    return { ...run, chunks, cursor: history.cursor }
  })
}

/** A snapshot only counts transient data, so it is read from the thread's end. */
async function lastTransient(thread: Thread<any>, { cursor }: History, id: string, count: number, signal: AbortSignal) {
  let found: Chunk[] = []
  for (let last = count, isWhole = false; found.length < count && !isWhole; last *= 4) {
    const { events } = await thread.withEvents(agentEvents).read({ through: cursor, last, signal }).toArray()
    found = events.flatMap(({ messageId, uiChunk }) => (messageId === id && isTransient(uiChunk) ? uiChunk : []))
    isWhole = events.length < last
  }
  return found.slice(-count)
}
