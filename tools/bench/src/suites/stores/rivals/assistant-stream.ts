import { Redis } from 'ioredis'
import { importPeer } from '../../../harness/peers.js'
import type { Driver, Each, Log } from '../log.js'

interface Streams {
  acquire(name: string): Promise<unknown>
  append(name: string, chunk: Uint8Array): Promise<unknown>
  read(name: string, after: string, signal: AbortSignal): AsyncIterable<{ cursor: string; chunk: Uint8Array }>
  finalize(name: string, status: 'done'): Promise<unknown>
  delete(name: string): Promise<unknown>
}
type Factories = Record<`create${'InMemory' | 'Ioredis'}ResumableStreamStore`, (...args: object[]) => Streams>

const inMemory = (await importPeer<Factories>('assistant-stream/resumable')).createInMemoryResumableStreamStore()
const { createIoredisResumableStreamStore } = await importPeer<Factories>('assistant-stream/resumable/ioredis')
const decoder = new TextDecoder()

/** One chunk an append, holding a JSON array. Its Redis observers poll; the default interval is 100 ms. */
export const driver: Driver = {
  async open({ url, prefix }, observers) {
    const client = url ? new Redis(url) : undefined
    await client?.ping()
    const pollIntervalMs = observers > 1 ? 20 : 1
    const store = client ? createIoredisResumableStreamStore(client, { keyPrefix: prefix, pollIntervalMs }) : inMemory

    async function thread(name: string, isNew?: boolean): Promise<Log<string | undefined>> {
      if (isNew) await store.acquire(name)
      let chunks = 0
      async function read(each: Each, after = '', signal = new AbortController().signal): Promise<void> {
        for await (const { chunk } of store.read(name, after, signal)) each(JSON.parse(decoder.decode(chunk)))
      }
      return {
        append: (events) => (chunks++, store.append(name, Buffer.from(JSON.stringify(events)))),
        read,
        // Only a read reveals a cursor, and only the writer knows where an unfinished stream ends.
        async head() {
          let seen = 0
          for await (const { cursor } of store.read(name, '', new AbortController().signal)) {
            if (++seen === chunks) return cursor
          }
        },
        observe: (each, signal) => read(each, '', signal),
        seal: () => store.finalize(name, 'done'),
        forget: () => store.delete(name),
      }
    }

    // On Redis, appends that overlap can land out of order.
    return { thread, close: () => client?.quit(), pipelines: !client }
  },
}
