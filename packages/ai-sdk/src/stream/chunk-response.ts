import { type Access, assertAuthorized, eventStream } from '@journal/http'
import { isServerFault } from '@journal/http/layer'
import { asSchema, uiMessageChunkSchema } from 'ai'
import type { Chunk } from '../codec/chunk.js'
import { ChatDeletedError, EXPOSURES } from '../errors.js'
import type { Settings } from '../options.js'
import { framesOf } from '../wire.js'
import type { SendChunks } from './follow-answer.js'

const HEADERS = { 'x-vercel-ai-ui-message-stream': 'v1' }

/** The access that a request was granted, and when `authorize` was asked, in `performance.now()` time. */
export interface Grant {
  readonly access: Access
  readonly askedAt: number
}

/** A UI message stream. A client takes a quiet end for a whole answer, so every other end sends an error. */
export function chunkResponse(
  produce: (send: SendChunks, signal: AbortSignal) => Promise<void>,
  { access, askedAt }: Grant,
  { authorize, reauthorizeMs, onError }: Settings,
): Response {
  return eventStream(
    access.request,
    async (send, signal) => {
      const sendChecked = async (chunks: Chunk[]) => {
        const now = performance.now()
        if (now - askedAt >= reauthorizeMs) {
          await assertAuthorized(authorize, access)
          askedAt = now
        }
        return send(framesOf(chunks.some(isNew) ? await knownOf(chunks) : chunks))
      }
      try {
        await produce(sendChecked, signal)
      } catch (error) {
        if (signal.aborted) return
        if (isServerFault(error, EXPOSURES)) onError(error, access.request)
        const isGone = error instanceof ChatDeletedError
        const errorText = isGone ? error.message : 'The answer was cut off. Load the chat again.'
        await send(framesOf([{ type: 'error', errorText }]))
      }
      await send('data: [DONE]\n\n')
    },
    { headers: HEADERS },
  )
}

/** This package writes these two itself, and version 6 of the SDK would refuse them. */
function isNew({ type, finishReason }: Chunk): boolean {
  return type === 'tool-approval-response' || finishReason === 'interrupted'
}

export async function knownOf(chunks: Chunk[]): Promise<Chunk[]> {
  const known: Chunk[] = []
  for (const chunk of chunks) {
    if (!isNew(chunk) || (await asSchema(uiMessageChunkSchema).validate!(chunk)).success) known.push(chunk)
  }
  return known
}
