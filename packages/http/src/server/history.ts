import type { Cursor, ReadOptions, Thread } from '@journal/core'
import { markHandled, upkeep } from '@journal/core/layer'
import { type HistoryPage, MAX_PAGE_EVENTS } from '../wire/messages.js'
import type { Query } from './query.js'

/** One batch, and so bounded in events and bytes. */
export async function readPage(
  thread: Thread,
  query: Query,
  signal: AbortSignal,
  report: (error: unknown) => void,
): Promise<HistoryPage> {
  const start = query.start()
  const limit = query.count('limit', 1, MAX_PAGE_EVENTS) ?? MAX_PAGE_EVENTS
  const last = query.count('last') ?? Number.POSITIVE_INFINITY
  const until = query.text('through')?.includes(':') ? query.cursor('through') : query.count('through')
  const after = start.after?.sequenceNumber
  // Reads no event: it checks the cursors, and finds where the range ends.
  const findEnd = async (checked: ReadOptions = start) =>
    (await thread.read({ ...checked, through: until, last: 0, signal }).toArray()).cursor

  async function pageUpTo(through: Cursor): Promise<Omit<HistoryPage, 'through'>> {
    const from = Math.max(after ?? 0, through.sequenceNumber - last)
    if (from < through.sequenceNumber) {
      // The pinned cursors go in again where they fit, in case the store has gone back since they were checked.
      const range = from === after ? start : { after: { ...through, sequenceNumber: from } }
      const end = from + limit < through.sequenceNumber ? from + limit : through
      for await (const { events, cursor } of thread.read({ ...range, through: end, signal })) return { events, cursor }
    }
    return { events: [], cursor: through }
  }

  // A later page knows its range, and its read checks the start. So the end is checked beside that.
  if (typeof until === 'object' && last === Infinity && after !== undefined && after < until.sequenceNumber) {
    const [page, through] = [pageUpTo(until), markHandled(findEnd({}))]
    return { ...(await page), through: await through }
  }
  const through = await (until === undefined ? afterDeadRuns(thread, findEnd, report) : findEnd())
  return { ...(await pageUpTo(through)), through }
}

/** Ends lapsed leases beside the look for the head, so that the usual case, with none, waits no longer. */
async function afterDeadRuns(thread: Thread, findEnd: () => Promise<Cursor>, report: (error: unknown) => void) {
  const [found, ended] = await Promise.allSettled([findEnd(), upkeep(thread.endLapsedLeases())])
  if (found.status === 'rejected') throw found.reason
  if (ended.status === 'rejected') report(ended.reason)
  else if (ended.value && ended.value.head.sequenceNumber > found.value.sequenceNumber) return findEnd()
  return found.value
}
