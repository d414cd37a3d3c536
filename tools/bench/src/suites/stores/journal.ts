// Our side: the public Journal with its default settings.
import { type Cursor, Journal } from '@journal/core'
import { createStorage, openStore } from '@journal/stores'
import { s3Config } from '@journal/testkit'
import type { Place } from '../../harness/backend.js'
import type { Driver, Each, Event, Log } from './log.js'

let inMemory: Awaited<ReturnType<typeof createStorage>> | undefined

/** The settings of our S3 client, and of the baseline's. */
export const s3Settings = (url: string) => ({ ...s3Config(url), requestHandler: { httpAgent: { maxSockets: 128 } } })

export async function connect(place: Place): Promise<Journal> {
  // A memory store opens only in the process that made it.
  const location = place.kind === 'memory' ? (inMemory ??= await createStorage('memory')).location : place
  const journal = new Journal(await openStore(location, place.kind === 's3' ? { client: s3Settings(place.url) } : {}))
  await journal.ready()
  return journal
}

async function drain(batches: AsyncIterable<{ events: readonly unknown[] }>, each: Each): Promise<void> {
  for await (const { events } of batches) each(events as Event[])
}

export const driver: Driver = {
  async open(place) {
    const journal = await connect(place)
    function thread(threadId: string): Log<Cursor> {
      const handle = journal.thread({ sessionId: 'bench', threadId })
      return {
        append: (events) => handle.append(events),
        read: (each, after) => drain(handle.read({ after }), each),
        head: () => handle.head(),
        observe: (each, signal) => drain(handle.observe({ signal }), each),
        settle: () => handle.pack(),
        forget: () => handle.delete(),
      }
    }
    return { thread, close: () => journal.close(), pipelines: true }
  },
}
