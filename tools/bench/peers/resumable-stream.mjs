import { Redis } from 'ioredis'
import { createResumableStreamContext } from 'resumable-stream/ioredis'

/** A chat server's streams. Chunks stay in the producer's memory, and Redis only relays them to those who resume. */
export async function openChat({ url, prefix }, model) {
  const [publisher, subscriber] = [new Redis(url), new Redis(url)]
  await Promise.all([publisher.ping(), subscriber.ping()])
  const context = createResumableStreamContext({ waitUntil: null, keyPrefix: prefix, publisher, subscriber })
  const frames = () =>
    new TransformStream({ transform: (chunk, controller) => controller.enqueue(`data: ${JSON.stringify(chunk)}\n\n`) })
  return {
    async send(chatId) {
      const stream = await context.createNewResumableStream(chatId, () => model().pipeThrough(frames()))
      return stream.pipeThrough(new TextEncoderStream())
    },
    resume: async (chatId) => (await context.resumeExistingStream(chatId)).pipeThrough(new TextEncoderStream()),
  }
}
