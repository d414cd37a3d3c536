import { FileBackedStreamStore } from '@durable-streams/server'

const START = '0000000000000000_0000000000000000'
const decoder = new TextDecoder()

/** The server's store, in process. The streams are opaque bytes, which spares it a parse of each append. */
export function open({ path }) {
  const store = new FileBackedStreamStore({ dataDir: path, maxFileHandles: 1000 })

  async function thread(name, { create }) {
    if (create) await store.create(name, { contentType: 'application/octet-stream' })
    const deliver = (messages, each) => messages.map(({ data }) => each(JSON.parse(decoder.decode(data))))

    async function observe(each, signal) {
      for (let offset = START; !signal.aborted; ) {
        const { messages } = await store.waitForMessages(name, offset, 60_000)
        deliver(messages, each)
        offset = messages.at(-1)?.offset ?? offset
      }
    }

    return {
      append: (events) => store.append(name, Buffer.from(JSON.stringify(events))),
      read: async (each, after) => void deliver(store.read(name, after).messages, each),
      head: async () => store.getCurrentOffset(name),
      observe,
      // An empty append wakes the aborted observers; cancelAllWaits leaves some of them waiting.
      release: () => store.append(name, Buffer.from('[]')),
    }
  }

  return { thread, close: () => store.close(), pipelines: true }
}
