import { type Batch, type Cursor, ThreadCursorConflictError } from '@journal/core'
import { MAX_DELAY_MS, pause, retrying } from '@journal/core/layer'
import { type Content, sizeOf } from './content.js'
import type { StreamEvent } from './events.js'
import { lookUp } from './lifecycle.js'
import { formatOffset } from './offset.js'
import { Refusal } from './reply.js'
import { endOf, RACES, renew, type Stream } from './stream.js'

/** What one response, or one server-sent event, carries. */
export interface Chunk {
  contents: Content[]
  cursor: Cursor
  /** It reaches the end that the stream had when the request came. */
  isUpToDate: boolean
  isClosed: boolean
}

const CHUNK_BYTES = 1024 * 1024
const CHUNK_EVENTS = 10_000

/** What is stored after a cursor, up to a bound. */
export async function readChunk({ thread, head, marks }: Stream, after: Cursor, signal?: AbortSignal): Promise<Chunk> {
  const contents: Content[] = []
  let cursor = after
  let size = 0
  const isAtTail = formatOffset(after) === formatOffset(head)
  try {
    for await (const batch of isAtTail ? [] : thread.read({ after, through: head, signal })) {
      cursor = batch.cursor
      for (const event of batch.events) if (sizeOf(event) > 0) size += sizeOf(contents[contents.push(event) - 1]!)
      if (size >= CHUNK_BYTES || contents.length >= CHUNK_EVENTS) break
    }
  } catch (error) {
    if (!(error instanceof ThreadCursorConflictError)) throw error
    throw new Refusal(410, 'The stream does not have this offset. Read it again from -1.')
  }
  const isUpToDate = cursor.sequenceNumber === head.sequenceNumber
  return { contents, cursor, isUpToDate, isClosed: isUpToDate && marks.closed === true }
}

/** Each later batch. It ends when the stream is deleted or expires, when the journal closes, and when `stop` aborts. */
export async function* followChunks(stream: Stream, after: Cursor, stop: AbortController): AsyncGenerator<Chunk> {
  const { signal } = stop
  let failure: unknown
  const giveUp = (error: unknown) => stop.abort((failure = error))
  if (endOf(stream.marks) < Infinity) keepAlive(stream, signal).then(() => stop.abort(), giveUp)
  try {
    // The client does the trying again, since another server may reach the store.
    for await (const update of stream.thread.follow({ after, signal, onRetry: giveUp })) {
      if (update.kind === 'reset') return
      if (update.kind === 'events') yield chunkOf(update, stream)
    }
  } catch (error) {
    if (failure || !signal.aborted) throw error
  } finally {
    stop.abort()
  }
}

function chunkOf({ events, cursor }: Batch<StreamEvent>, { head }: Stream): Chunk {
  const contents = events.filter((event) => sizeOf(event) > 0)
  const isUpToDate = cursor.sequenceNumber >= head.sequenceNumber
  return { contents, cursor, isUpToDate, isClosed: events.at(-1)!.closes === true }
}

/** A reader that waits counts as a use of a stream with a TTL. It resolves when the stream is gone. */
async function keepAlive({ streams, thread, marks }: Stream, signal: AbortSignal): Promise<void> {
  const { ttlSeconds } = marks.stream
  for (let isLive = true; isLive; ) {
    const waitMs = ttlSeconds === undefined ? endOf(marks) - Date.now() : ttlSeconds * 500
    await pause(Math.min(Math.max(waitMs, 1), MAX_DELAY_MS), signal, thread.closed)
    if (signal.aborted || thread.closed.aborted) return
    isLive = await retrying(RACES, async () => {
      const found = await lookUp(streams, thread.sessionId)
      if (found.is === 'live') await renew(found.stream)
      return found.is === 'live'
    })
  }
}
