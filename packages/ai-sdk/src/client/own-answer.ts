import { pause } from '@journal/core/layer'
import { type AnswerSoFar, framesOf } from '../wire.js'
import type { ChatApi } from './chat-api.js'
import { BUSY_MS, holdConnection } from './connections.js'

/** Posts a turn, and gives its answer as a stream. With no connection to spare, that stream is made of polls. */
export async function postTurn(api: ChatApi, init: RequestInit, ended: Promise<void>): Promise<Response> {
  const free = await holdConnection('stream')
  void ended.then(free)
  // Only browsers are short of connections.
  if (free || typeof window === 'undefined') return api.request(api.url, init)
  let known: AnswerSoFar = await (await api.request(`${api.url}?poll`, init)).json()
  const signal = init.signal!
  const frames = new ReadableStream<string>({
    async pull(controller) {
      for (;;) {
        await pause(BUSY_MS, signal)
        const next = await api.chunks(known, signal)
        if (!next) continue
        controller.enqueue(framesOf(next.chunks))
        known = next
        if (next.isOver) controller.close()
        return
      }
    },
  })
  return new Response(frames.pipeThrough(new TextEncoderStream()))
}
