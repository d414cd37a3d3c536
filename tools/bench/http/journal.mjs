import { once } from 'node:events'
import { serve as listen } from '@hono/node-server'
import { createHandler } from '@journal/http'
import { createClient } from '@journal/http/client'
import { openJournal } from '@journal/stores'

const idOf = (threadId) => ({ sessionId: 'bench', threadId })

export async function serve(place) {
  const journal = await openJournal(place)
  const handler = createHandler(journal, { authorize: () => true })
  const server = listen({ fetch: handler, hostname: '127.0.0.1', port: 0 })
  await once(server, 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    create: () => {},
    append: (thread, events) => journal.thread(idOf(thread)).append(events),
  }
}

export async function catchUp(url, thread, each) {
  const batches = createClient({ url })
    .thread(idOf(thread))
    .observe({ onCaughtUp: () => void batches.return() })
  for await (const { events } of batches) each(events)
}

export const streamUrl = (url, thread) => createClient({ url }).thread(idOf(thread)).eventsUrl
