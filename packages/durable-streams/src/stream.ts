import { createHash } from 'node:crypto'
import {
  type Cursor,
  MarkConflictError,
  type Marks,
  ReadOnlyError,
  type Thread,
  ThreadAppendConflictError,
  ThreadDeletedError,
  ThreadJournalReplacedError,
} from '@journal/core'
import { formatPinnedCursor, isId, lastSeenMarks, upkeep } from '@journal/core/layer'
import type { Streams, StreamThread } from './events.js'
import { formatOffset } from './offset.js'
import { flag, type HeaderFields } from './reply.js'

/** What is fixed when a stream is made. */
export type Config = {
  /** Tells it from an earlier or later stream at the same path. */
  id: string
  contentType: string
  ttlSeconds?: number
  expiresAt?: string
  fork?: { of: string; offset: string; subOffset: number }
}

export type StreamMarks = {
  stream: Config
  closed?: true
  /** The last `Stream-Seq`. */
  seq?: string
  touchedAt?: number
  forked?: true
  deleted?: true
}

/** A stream at one moment. */
export interface Stream {
  streams: Streams
  thread: StreamThread
  head: Cursor
  marks: StreamMarks
}

/** What a request meets when another has changed the stream under it. It then starts again. */
export const RACES = [MarkConflictError, ThreadAppendConflictError, ThreadDeletedError, ThreadJournalReplacedError]

export const STREAM_THREAD = 'stream'

export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 22)
}

/** A session's id is the path, or for a long one its start and a digest. No path has a `#`. */
export function threadAt(streams: Streams, path: string): StreamThread {
  const sessionId = isId(path) ? path : `${(path as string).slice(0, 200)}#${digestOf(path)}`
  return streams.thread({ sessionId, threadId: STREAM_THREAD }) as Thread<any>
}

/** The stream as it is stored, be it deleted or expired, or else the head of the empty thread. */
export async function inspect(streams: Streams, path: string): Promise<Stream | { head: Cursor; marks?: undefined }> {
  const thread = threadAt(streams, path)
  let { head, marks } = await thread.marks()
  if (!marks.stream) return { head }
  // A store need not keep the fingerprint of its head.
  if (head.sequenceNumber > 0 && !formatPinnedCursor(head).includes('~')) {
    head = (await thread.read({ through: head, last: 1 }).toArray()).cursor
  }
  return { streams, thread, head, marks: marks as StreamMarks }
}

/** The stream as this server last saw it, if it was open then and its time is not up. It costs no request. */
export function recall(streams: Streams, path: string): Stream | undefined {
  const thread = threadAt(streams, path)
  const seen = lastSeenMarks(thread)
  if (!seen?.marks.stream) return undefined
  const marks = seen.marks as StreamMarks
  return !marks.closed && hasTimeLeft(marks) ? { streams, thread, head: seen.head, marks } : undefined
}

export function firstMarks(stream: Config, isClosed: boolean): Marks {
  return {
    stream,
    closed: isClosed || null,
    touchedAt: stream.ttlSeconds === undefined ? null : Date.now(),
  }
}

/** They hold until this very stream is deleted. */
export function whileLive({ marks }: Stream): Marks {
  return { stream: marks.stream, deleted: null }
}

/** A use is noted only this often, so that reads seldom write. The stream lives this much longer to make up for it. */
const graceMs = (ttlSeconds: number) => Math.min(ttlSeconds * 100, 60_000)

export function endOf({ stream: { ttlSeconds, expiresAt }, touchedAt = 0, deleted }: StreamMarks): number {
  if (deleted) return -Infinity
  if (ttlSeconds !== undefined) return touchedAt + ttlSeconds * 1000 + graceMs(ttlSeconds)
  return expiresAt === undefined ? Infinity : Date.parse(expiresAt)
}

export function hasTimeLeft(marks: StreamMarks): boolean {
  return Date.now() < endOf(marks)
}

/** The marks that renew a sliding TTL, if that is due. */
export function renewal({ stream: { ttlSeconds }, touchedAt = 0 }: StreamMarks): Marks | undefined {
  const now = Date.now()
  return ttlSeconds !== undefined && now - touchedAt > graceMs(ttlSeconds) ? { touchedAt: now } : undefined
}

export async function renew(stream: Stream): Promise<void> {
  const setMarks = renewal(stream.marks)
  if (setMarks) await upkeep(stream.thread.append([], { requireMarks: whileLive(stream), setMarks }))
}

/** A read-only server leaves the upkeep to the others. */
export function unlessReadOnly(error: unknown): void {
  if (!(error instanceof ReadOnlyError)) throw error
}

export function tailHeaders(tail: Cursor, isClosed: boolean | undefined): HeaderFields {
  return { 'stream-next-offset': formatOffset(tail), 'stream-closed': flag(isClosed) }
}
