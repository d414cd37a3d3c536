import { Buffer } from 'node:buffer'
import { pause } from '@journal/core/layer'
import { type Chunk, readChunk } from './chunks.js'
import { joinedBytes, joinedJson, modeOf } from './content.js'
import type { Reader } from './query.js'
import type { Stream } from './stream.js'

/**
 * The body from a chunk to the stream's head, read a chunk at a time as the client takes it. The protocol lets a server
 * stop early, but the stock client, unless it is live, would take that for the whole stream.
 */
export function restOf(stream: Stream, first: Chunk, reader: Reader): ReadableStream<Uint8Array> {
  const isJson = modeOf(stream.marks.stream.contentType) === 'json'

  async function* pieces(): AsyncGenerator<Uint8Array> {
    try {
      for (let chunk = first, separator = '['; ; separator = ',') {
        const contents = chunk.contents.splice(0)
        if (contents.length > 0) yield isJson ? Buffer.from(separator + joinedJson(contents)) : joinedBytes(contents)
        if (chunk.isUpToDate) break
        chunk = await readChunk(stream, chunk.cursor)
        await reader.reauthorize()
      }
      if (isJson) yield Buffer.from(']')
    } catch (error) {
      reader.report(error)
      // Hono's Node server takes a body that fails at once for one that has ended.
      await pause(10)
      throw error
    }
  }

  const source = pieces()
  return new ReadableStream(
    {
      async pull(controller) {
        const { done, value } = await source.next()
        if (done) controller.close()
        else controller.enqueue(value)
      },
    },
    { highWaterMark: 0 },
  )
}
