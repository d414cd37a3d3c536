import { ThreadDeletedError } from '@journal/core'
import { type Access, assertAuthorized, eventStream, ForbiddenError } from '@journal/http'
import { asSchema, uiMessageChunkSchema } from 'ai'
import { ChatChangedError } from '../errors.js'
import type { Chunk } from '../history/chunk.js'
import type { Settings } from '../options.js'

const HEADERS = { 'x-vercel-ai-ui-message-stream': 'v1' }

/** A UI message stream. A client takes a quiet end for a whole answer, so every other end sends an error. */
export function chunkResponse(
  batches: (signal: AbortSignal) => AsyncIterable<Chunk[]>,
  access: Access,
  { authorize, onError }: Settings,
): Response {
  return eventStream(
    access.request,
    async (send, signal) => {
      try {
        for await (const chunks of batches(signal)) {
          await assertAuthorized(authorize, access)
          await send(await framesOf(chunks))
        }
      } catch (error) {
        if (signal.aborted) return
        const isExpected = [ForbiddenError, ChatChangedError, ThreadDeletedError].some((kind) => error instanceof kind)
        if (!isExpected) onError(error, access.request)
        await send(await framesOf([{ type: 'error', errorText: 'The answer was cut off. Load the chat again.' }]))
      }
      await send('data: [DONE]\n\n')
    },
    { headers: HEADERS },
  )
}

async function framesOf(chunks: Chunk[]): Promise<string> {
  let frames = ''
  for (const chunk of chunks) {
    // This package writes these two itself, and version 6 of the SDK would refuse them.
    const isNew = chunk.type === 'tool-approval-response' || chunk.finishReason === 'interrupted'
    if (isNew && !(await asSchema(uiMessageChunkSchema).validate!(chunk)).success) continue
    frames += `data: ${JSON.stringify(chunk)}\n\n`
  }
  return frames
}
