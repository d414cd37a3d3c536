import { createInMemoryResumableStreamStore } from 'assistant-stream/resumable'
import { createIoredisResumableStreamStore } from 'assistant-stream/resumable/ioredis'
import { Redis } from 'ioredis'

const inMemory = createInMemoryResumableStreamStore()
const decoder = new TextDecoder()

/** One chunk an append, holding a JSON array. Its Redis observers poll; the default interval is 100 ms. */
export async function open({ url, prefix }, { observers }) {
  const client = url && new Redis(url)
  await client?.ping()
  const pollIntervalMs = observers > 1 ? 20 : 1
  const store = client ? createIoredisResumableStreamStore(client, { keyPrefix: prefix, pollIntervalMs }) : inMemory

  async function thread(name, { create }) {
    if (create) await store.acquire(name)
    let chunks = 0

    async function read(each, after = '', signal = new AbortController().signal) {
      for await (const { chunk } of store.read(name, after, signal)) each(JSON.parse(decoder.decode(chunk)))
    }

    // Only a read reveals a cursor, and only the writer knows where an unfinished stream ends.
    async function head() {
      let seen = 0
      for await (const { cursor } of store.read(name, '', new AbortController().signal)) {
        if (++seen === chunks) return cursor
      }
    }

    return {
      append(events) {
        chunks++
        return store.append(name, Buffer.from(JSON.stringify(events)))
      },
      seal: () => store.finalize(name, 'done'),
      read,
      head,
      observe: (each, signal) => read(each, '', signal),
      forget: () => store.delete(name),
    }
  }

  return { thread, close: () => client?.quit(), pipelines: true }
}
