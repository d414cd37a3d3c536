import type { Cursor } from '@journal/core'
import { onAbort } from '@journal/core/layer'
import { restOf } from './catch-up.js'
import { type Chunk, followChunks } from './chunks.js'
import { joinedBytes, joinedJson, modeOf } from './content.js'
import { formatOffset } from './offset.js'
import { nextCacheCursor, type Reader } from './query.js'
import { flag, type Reply } from './reply.js'
import { type Stream, tailHeaders } from './stream.js'

/** The next chunk, or `undefined` if none comes in time. */
export async function waitForChunk(stream: Stream, after: Cursor, waitMs: number, signal: AbortSignal) {
  const stop = new AbortController()
  const timer = setTimeout(() => stop.abort(), waitMs)
  const stopListening = onAbort(signal, () => stop.abort())
  try {
    for await (const chunk of followChunks(stream, after, stop)) return chunk
    return undefined
  } finally {
    clearTimeout(timer)
    stopListening()
  }
}

/** A long poll gets one chunk, and any other read all from that chunk on. */
export function replyWith(stream: Stream, chunk: Chunk, reader: Reader): Reply {
  const { query, request } = reader
  const { contents } = chunk
  const { id, contentType } = stream.marks.stream
  const goesOn = !query.live && !chunk.isUpToDate
  const { cursor, isUpToDate, isClosed } = goesOn
    ? { cursor: stream.head, isUpToDate: true, isClosed: stream.marks.closed }
    : chunk
  const headers = {
    ...tailHeaders(cursor, isClosed),
    'stream-up-to-date': flag(isUpToDate),
    'stream-cursor': query.live && !isClosed ? nextCacheCursor(query) : undefined,
  }
  if (query.live && contents.length === 0) return { status: 204, headers }
  const state = isClosed ? ':c' : isUpToDate ? '' : ':more'
  const etag = query.offset === 'now' ? undefined : `"${id}:${query.offset}:${formatOffset(cursor)}${state}"`
  if (etag && request.headers.get('if-none-match')?.includes(etag))
    return { status: 304, headers: { ...headers, etag } }
  const isJson = modeOf(contentType) === 'json'
  const body = goesOn ? restOf(stream, chunk, reader) : isJson ? `[${joinedJson(contents)}]` : joinedBytes(contents)
  return { status: 200, headers: { ...headers, etag, 'content-type': contentType }, body }
}

export function describe({ head, marks: { stream, closed } }: Stream): Reply {
  const expiry = { 'stream-ttl': stream.ttlSeconds?.toString(), 'stream-expires-at': stream.expiresAt }
  return { status: 200, headers: { 'content-type': stream.contentType, ...tailHeaders(head, closed), ...expiry } }
}
