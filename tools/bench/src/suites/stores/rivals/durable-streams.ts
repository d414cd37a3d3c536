import { importPeer } from '../../../harness/peers.js'
import type { Driver, Each, Event, Log } from '../log.js'

type Messages = { messages: { data: Uint8Array; offset: string }[] }
interface Server {
  FileBackedStreamStore: new (
    options: object,
  ) => {
    create(name: string, options: object): Promise<unknown>
    append(name: string, data: Uint8Array): Promise<unknown>
    read(name: string, after?: string): Messages
    waitForMessages(name: string, after: string, timeoutMs: number): Promise<Messages>
    getCurrentOffset(name: string): string
    close(): Promise<void>
  }
  DurableStreamTestServer: new (options: object) => { start(): Promise<string>; stop(): Promise<void> }
}
interface Stream {
  append(json: string): Promise<void>
  stream(options: object): Promise<{ json(): Promise<Event[]> }>
}
interface Client {
  DurableStream: (new (options: object) => Stream) & { create(options: object): Promise<Stream> }
}

const { FileBackedStreamStore, DurableStreamTestServer } = await importPeer<Server>('@durable-streams/server')
const { DurableStream } = await importPeer<Client>('@durable-streams/client')
const START = '0000000000000000_0000000000000000'
const decoder = new TextDecoder()

/** Gives the offset of the last message. */
function deliver({ messages }: Messages, each: Each): string | undefined {
  for (const { data } of messages) each(JSON.parse(decoder.decode(data)))
  return messages.at(-1)?.offset
}

/** The server's store, in process. The streams are opaque bytes, which spares it a parse of each append. */
export const inProcess: Driver = {
  async open({ path }) {
    // It fails an append whose handle it has evicted, so it gets one for every stream.
    const store = new FileBackedStreamStore({ dataDir: path, maxFileHandles: 10_000 })
    async function thread(name: string, isNew?: boolean): Promise<Log<string>> {
      if (isNew) await store.create(name, { contentType: 'application/octet-stream' })
      return {
        append: (events) => store.append(name, Buffer.from(JSON.stringify(events))),
        read: async (each, after) => deliver(store.read(name, after), each),
        head: async () => store.getCurrentOffset(name),
        async observe(each, signal) {
          for (let at = START; !signal.aborted; )
            at = deliver(await store.waitForMessages(name, at, 60_000), each) ?? at
        },
        // An empty append wakes the aborted observers; cancelAllWaits leaves some of them waiting.
        release: () => store.append(name, Buffer.from('[]')),
      }
    }
    return { thread, close: () => store.close(), pipelines: true }
  },
}

/** The client gathers unacknowledged appends into one request, which makes it the faster way to stream. */
export const overHttp: Driver = {
  async open({ path }) {
    const server = new DurableStreamTestServer({ dataDir: path, host: '127.0.0.1', port: 0, compression: false })
    const origin = await server.start()
    async function thread(name: string, isNew?: boolean): Promise<Log> {
      const options = { url: `${origin}/${name}`, contentType: 'application/json' }
      const stream = isNew ? await DurableStream.create(options) : new DurableStream(options)
      return {
        append: ([event]) => stream.append(JSON.stringify(event)),
        read: async (each) => each(await (await stream.stream({ live: false })).json()),
      }
    }
    return { thread, close: () => server.stop(), pipelines: true }
  },
}
