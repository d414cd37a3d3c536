import type { Cursor } from '@journal/core'
import { onAbort } from '@journal/core/layer'
import { eventStream, type Send } from '@journal/http'
import { type Chunk, followChunks } from './chunks.js'
import { joinedBytes, joinedJson, modeOf } from './content.js'
import { formatOffset } from './offset.js'
import { nextCacheCursor, type Reader } from './query.js'
import type { Stream } from './stream.js'

// The protocol asks servers to end a connection about this often. The client then comes back.
const MAX_STREAM_MS = 60_000
const MOST_BYTES_HELD_BACK = 3

/** Sends the first chunk and each later one, as a data event with a control event after it. */
export function serverSentEvents(
  stream: Stream,
  start: Cursor,
  firstChunk: Chunk,
  reader: Reader,
  common: Record<string, string>,
): Response {
  const mode = modeOf(stream.marks.stream.contentType)
  // A character may be split between two appends.
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true })
  let isStarted = mode !== 'text'

  /** The connection before may have held back the start of a character. Whole text cannot go on from one. */
  async function startDecoding({ contents: [first] }: Chunk): Promise<void> {
    if (isStarted || !first) return
    isStarted = true
    if (first.text !== undefined) return
    const { events } = await stream.thread.read({ through: start, last: MOST_BYTES_HELD_BACK }).toArray()
    decoder.decode(joinedBytes(events).subarray(-MOST_BYTES_HELD_BACK), { stream: true })
  }

  /** Empties the chunk, so that a connection that waits does not keep its data alive. */
  function take(chunk: Chunk): string {
    const { cursor, isUpToDate, isClosed } = chunk
    const control = message(
      'control',
      JSON.stringify({
        streamNextOffset: formatOffset(cursor),
        streamCursor: isClosed ? undefined : nextCacheCursor(reader.query),
        upToDate: isUpToDate || undefined,
        streamClosed: isClosed || undefined,
      }),
    )
    const contents = chunk.contents.splice(0)
    if (contents.length === 0) return control
    if (mode === 'json') return message('data', `[${joinedJson(contents)}]`) + control
    const bytes = joinedBytes(contents)
    const data = mode === 'text' ? decoder.decode(bytes, { stream: !isClosed }) : bytes.toString('base64')
    return message('data', data) + control
  }

  async function produce(send: Send, signal: AbortSignal): Promise<void> {
    const stop = new AbortController()
    onAbort(signal, () => stop.abort())
    try {
      await startDecoding(firstChunk)
      await send(take(firstChunk))
      if (firstChunk.isClosed) return
      for await (const chunk of followChunks(stream, firstChunk.cursor, stop)) {
        await startDecoding(chunk)
        await reader.reauthorize()
        await send(take(chunk))
        if (chunk.isClosed) return
      }
    } catch (error) {
      // The client learns what is wrong from the status of its next request.
      reader.report(error)
    }
  }

  const headers = {
    ...common,
    'cache-control': 'no-cache, no-store, no-transform',
    ...(mode === 'binary' && { 'stream-sse-data-encoding': 'base64' }),
  }
  return eventStream(reader.request, produce, { headers, maxStreamMs: MAX_STREAM_MS })
}

/** Each line is a field of its own. A reader drops one space from the start of a field, so such a line gets another. */
function message(name: string, data: string): string {
  const fields = data.split(/\r\n?|\n/).map((line) => (line.startsWith(' ') ? `data: ${line}` : `data:${line}`))
  return `event: ${name}\n${fields.join('\n')}\n\n`
}
