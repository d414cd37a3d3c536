import { EventIdConflictError, ThreadCursorConflictError, type WriteOptions } from '@journal/core'
import { cursorAfter, retrying } from '@journal/core/layer'
import { contentOf, modeOf } from './content.js'
import type { StreamEvent, Streams } from './events.js'
import { asksToClose, contentTypeIn, mediaTypeOf, textHeader } from './headers.js'
import { open } from './lifecycle.js'
import {
  findLast,
  isRepeat,
  keyOf,
  type Last,
  type Producer,
  type Producers,
  producerIn,
  refusalOf,
} from './producers.js'
import { Refusal, type Reply } from './reply.js'
import { RACES, recall, renew, renewal, type Stream, tailHeaders, whileLive } from './stream.js'

/** What a POST asks for. */
export interface Posted {
  event: StreamEvent
  /** Absent if it only closes the stream. */
  mediaType: string | undefined
  seq: string | undefined
}

export function postedBy({ headers }: Request, body: Uint8Array): Posted {
  const closes = asksToClose(headers) || undefined
  const event = { type: 'STREAM_APPENDED', closes, producer: producerIn(headers) } as const
  const seq = textHeader(headers, 'Stream-Seq')
  if (closes && body.length === 0) return { event, mediaType: undefined, seq }
  const contentType = contentTypeIn(headers)
  if (!contentType) throw new Refusal(400, "Send the stream's Content-Type.")
  const content = contentOf(body, modeOf(contentType))
  if (!content) throw new Refusal(400, 'There is nothing to append.')
  return { event: { ...event, ...content }, mediaType: mediaTypeOf(contentType), seq }
}

export async function append(streams: Streams, path: string, posted: Posted, producers: Producers): Promise<Reply> {
  const { event, mediaType } = posted
  const { producer } = event
  if (producer) {
    return producers.inTurn(`${path} ${producer.id}`, () => appendOnce(streams, path, posted, producer, producers))
  }
  return writeTo(streams, path, async (stream) => {
    if (stream.marks.closed && !mediaType) return { status: 204, headers: tailHeaders(stream.head, true) }
    assertTakes(stream, posted)
    const { cursor } = await stream.thread.append([event], conditionsFor(stream, posted))
    return { status: 204, headers: tailHeaders(cursor, event.closes) }
  })
}

const WRITE_RACES = [...RACES, EventIdConflictError, ThreadCursorConflictError]

/** The first try needs no read, since the write's conditions check what it assumes. A refusal is checked against the store. */
async function writeTo(streams: Streams, path: string, write: (stream: Stream) => Promise<Reply>): Promise<Reply> {
  const recalled = recall(streams, path)
  try {
    if (recalled) return await write(recalled)
  } catch (error) {
    if (![Refusal, ...WRITE_RACES].some((kind) => error instanceof kind)) throw error
  }
  return retrying(WRITE_RACES, async () => write(await open(streams, path)))
}

function appendOnce(streams: Streams, path: string, posted: Posted, producer: Producer, producers: Producers) {
  const { event } = posted
  const echo = ({ epoch, seq }: Producer) => ({ 'producer-epoch': String(epoch), 'producer-seq': String(seq) })
  const follows = (last: Last) => !refusalOf(producer, last.event.producer)
  // Exact in a producer's first epoch, and never too high for an append that is in turn.
  let guess = Math.max(producer.seq, 1)
  return writeTo(streams, path, async (stream) => {
    const key = keyOf(stream, producer)
    const remembered = producers.take(key)
    guess = remembered?.count ?? guess
    const isLikely = remembered && follows(remembered) && !stream.marks.closed && posted.seq === undefined
    const last = isLikely ? remembered : await findLast(stream, key, guess)
    const former = last?.event.producer
    if (last && !isLikely) producers.remember(key, last.count, last.event)
    if (isRepeat(producer, former)) {
      // The head is read again, since the original may have come after it.
      const current = await open(streams, path)
      await renew(current)
      return { status: 204, headers: { ...tailHeaders(current.head, current.marks.closed), ...echo(former) } }
    }
    assertTakes(stream, posted)
    const refusal = refusalOf(producer, former)
    if (refusal) throw refusal

    producers.take(key)
    const count = (last?.count ?? 0) + 1
    const eventId = `${key}.${count}`
    const conditions = { ...conditionsFor(stream, posted), notReplacedSince: last && cursorAfter(last.event) }
    const { events, cursor, duplicates } = await stream.thread.append([{ ...event, eventId }], conditions)
    if (duplicates > 0) throw new EventIdConflictError(eventId)
    producers.remember(key, count, events[0]!)
    return {
      status: posted.mediaType ? 200 : 204,
      headers: { ...tailHeaders(cursor, event.closes), ...echo(producer) },
    }
  })
}

function assertTakes({ head, marks }: Stream, { mediaType }: Posted): void {
  if (marks.closed) throw new Refusal(409, 'The stream is closed.', tailHeaders(head, true))
  if (mediaType && mediaType !== mediaTypeOf(marks.stream.contentType)) {
    throw new Refusal(409, `The stream's content type is ${marks.stream.contentType}.`)
  }
}

/** The head is no condition, so appends that come together share a commit. */
function conditionsFor(stream: Stream, { event, seq }: Posted): WriteOptions {
  const former = stream.marks.seq ?? null
  if (seq !== undefined && former !== null && seq <= former) {
    throw new Refusal(409, 'Stream-Seq must sort after that of the last append.')
  }
  const setMarks = {
    ...renewal(stream.marks),
    ...(seq !== undefined && { seq }),
    ...(event.closes && { closed: true }),
  }
  return {
    requireMarks: { ...whileLive(stream), closed: null, ...(seq !== undefined && { seq: former }) },
    setMarks: Object.keys(setMarks).length > 0 ? setMarks : undefined,
  }
}
