import { type Committed, type Cursor, EventIdConflictError, type Maintenance } from '@journal/core'
import type { ThreadKey } from '@journal/core/store'
import { Failure, hasCode } from '../failure.js'
import { flattened } from '../flattened.js'
import { count } from '../wording.js'
import type { EventFile } from './event-file.js'

export interface Imported {
  imported: number
  /** Events that an earlier run had imported. */
  duplicates: number
  cursor: Cursor
}

/** Every event has the same id on every run, so the journal itself leaves out what is there already. */
export async function importEvents(
  maintenance: Maintenance,
  key: ThreadKey,
  file: EventFile,
  onProgress: () => void,
): Promise<Imported> {
  const restored = await restore(maintenance, key, file, onProgress)
  if (restored) return restored
  const thread = maintenance.thread(key)
  const result = { imported: 0, duplicates: 0, cursor: await thread.head() }
  const start = result.cursor
  for await (const { events, lines } of file.batches()) {
    try {
      const { duplicates, cursor } = await thread.append(events, { notReplacedSince: start })
      result.imported += events.length - duplicates
      result.duplicates += duplicates
      result.cursor = cursor
    } catch (error) {
      if (!(error instanceof EventIdConflictError)) throw error
      const { number } = lines[events.findIndex((event) => event.eventId === error.eventId)]!
      throw new Failure(
        'PROBLEMS',
        `Line ${number} of ${file.lines.name} differs from what the thread has under its id, ${error.eventId}. ` +
          `${count(result.imported, 'event')} before it went in. Import the file into another thread.`,
      )
    }
    onProgress()
  }
  return result
}

/** An export goes into an unused thread in one step, with its generation and times. */
async function restore(maintenance: Maintenance, key: ThreadKey, file: EventFile, onProgress: () => void) {
  if (!file.exported) return undefined
  const { first, last, metadata } = file.exported
  const head = { generation: first.threadGeneration, sequenceNumber: file.count }
  async function* numbered() {
    let number = 0
    for await (const { events } of file.batches()) {
      // An export of a part of a thread starts later, or has gaps.
      for (const event of events) event.threadSequenceNumber = ++number
      onProgress()
      yield events as Committed[]
    }
  }
  const record = { ...key, head, live: true, createdAt: first.committedAt, updatedAt: last.committedAt, metadata }
  try {
    await maintenance.restore(record, flattened(numbered()), { trustIds: true })
    return { imported: file.count, duplicates: 0, cursor: head }
  } catch (error) {
    if (hasCode(error, 'APPEND_CONFLICT')) return undefined
    if (!hasCode(error, 'LIMIT_EXCEEDED')) throw error
    throw new Failure('BAD_INPUT', `Nothing was imported. ${error.message}`)
  }
}
