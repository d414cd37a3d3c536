// A process that only loads the chat. Its code is loaded by then, as the table's is, and it has not connected.
import { loadMessages } from '@journal/ai-sdk'
import { openJournal } from '@journal/stores'
import type { Place } from '../../harness/backend.js'
import { durationOf, typicalMs } from '../../harness/timing.js'

export async function open({ place }: { name: string; place: Place }) {
  const thread = (await openJournal(place)).thread({ sessionId: 'chat', threadId: 'main' })
  return {
    firstLoad: () => durationOf(() => loadMessages(thread)),
    load: (ms: number, last?: number) => typicalMs(ms, () => loadMessages(thread, { last })),
  }
}
