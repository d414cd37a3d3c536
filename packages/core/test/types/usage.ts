// Compiled, never run.
import { Journal, memoryStore } from '@journal/memory'
import { z } from 'zod'

const events = {
  TEXT: z.object({ text: z.string() }),
  USAGE: { schema: z.object({ tokens: z.number() }), version: '2' },
}
const key = { sessionId: 's', threadId: 't' }
const typed = new Journal(memoryStore(), { events })
const thread = typed.thread(key)

await thread.append([
  { type: 'TEXT', text: 'a', eventId: 'a' },
  { type: 'THREAD_UPDATED', metadata: { title: 'a' } },
])
// @ts-expect-error The type is not registered.
await thread.append([{ type: 'OTHER' }])
// @ts-expect-error The field has the wrong type.
await thread.append([{ type: 'USAGE', tokens: 'many' }])
await thread.project((sum, event) => sum + (event.type === 'USAGE' ? event.tokens : event.threadSequenceNumber), 0)

const more = { PING: z.object({ at: z.number() }) }
await typed
  .withEvents(more)
  .namespace('n')
  .thread(key)
  .append([
    { type: 'PING', at: 1 },
    { type: 'TEXT', text: 'a' },
  ])
await thread.withEvents(more).publisher().publish({ type: 'PING', at: 1 })
const view = typed.withEvents(more).thread(key)
// @ts-expect-error A view still checks types.
await view.append([{ type: 'OTHER' }])

interface Declared {
  type: 'DECLARED'
  value: number
}
const declared: Declared = { type: 'DECLARED', value: 1 }
await new Journal(memoryStore())
  .withEvents(more)
  .thread(key)
  .append([declared, { type: 'ANYTHING', at: 'all' }])
