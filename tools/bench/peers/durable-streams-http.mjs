import { DurableStream } from '@durable-streams/client'
import { DurableStreamTestServer } from '@durable-streams/server'

/** The client gathers unacknowledged appends into one request, which makes it the faster way to stream. */
export async function open({ path }) {
  const server = new DurableStreamTestServer({ dataDir: path, host: '127.0.0.1', port: 0, compression: false })
  const origin = await server.start()

  async function thread(name, { create }) {
    const options = { url: `${origin}/${name}`, contentType: 'application/json' }
    const stream = create ? await DurableStream.create(options) : new DurableStream(options)
    return {
      append: ([event]) => stream.append(JSON.stringify(event)),
      read: async (each) => each(await (await stream.stream({ live: false })).json()),
    }
  }

  return { thread, close: () => server.stop(), pipelines: true }
}
