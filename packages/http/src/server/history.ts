import type { Thread } from '@journal/core'
import { type HistoryPage, MAX_PAGE_EVENTS } from '../wire/messages.js'
import type { Query } from './query.js'

/** One batch, and so bounded in events and bytes. */
export async function readPage(thread: Thread, query: Query, signal: AbortSignal): Promise<HistoryPage> {
  const start = query.start()
  const limit = query.count('limit', 1, MAX_PAGE_EVENTS) ?? MAX_PAGE_EVENTS
  const last = query.count('last') ?? Number.POSITIVE_INFINITY
  const until = query.text('through')?.includes(':') ? query.cursor('through') : query.count('through')
  // Reads no event: it checks the cursors, and finds where the range ends.
  const { cursor: through } = await thread.read({ ...start, through: until, last: 0, signal }).toArray()
  const from = Math.max(start.after?.sequenceNumber ?? 0, through.sequenceNumber - last)
  if (from < through.sequenceNumber) {
    const after = { ...through, sequenceNumber: from }
    const page = thread.read({ after, through: Math.min(through.sequenceNumber, from + limit), signal })
    for await (const { events, cursor } of page) return { events, cursor, through }
  }
  return { events: [], cursor: through, through }
}
