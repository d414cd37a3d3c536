import type { AnyEvent, Committed, Cursor } from '@journal/core'
import { packSoon } from '@journal/core/layer'
import { type AnyThread, agentThread } from '../events/agent-events.js'
import type { Conversation } from '../projection/conversation.js'
import { messageIdOf, withCall } from '../projection/conversation-after.js'
import type { Fields } from '../projection/message.js'
import { saveSnapshotIfDue } from '../snapshot/conversation-view.js'

/** Decides about one event, given the message that it belongs to. To keep it with changes, it gives those fields. */
export type Selector = (event: Committed, messageId: string | undefined) => boolean | Fields

/** Streams chosen events in a form that another generation or thread can take, with their ids and times. */
export async function* copyEvents(thread: AnyThread, through: Cursor, select: Selector): AsyncGenerator<AnyEvent[]> {
  let calls: Conversation['calls'] = new Map()
  for await (const { events } of agentThread(thread).read({ through })) {
    yield events.flatMap((event) => {
      const messageId = messageIdOf(event, calls)
      if (messageId !== undefined) calls = withCall(calls, event, messageId)
      const { sessionId, threadId, ...copy } = event
      const verdict = select(event, messageId)
      return verdict === true ? copy : verdict ? { ...copy, ...verdict } : []
    })
  }
}

/** Packs a copy and saves its snapshot in the background, which would otherwise fall to its first reader and writer. */
export function prepareCopy(thread: AnyThread): void {
  packSoon(thread)
  saveSnapshotIfDue(thread)
}

export async function* eachOf<Item>(...sources: (Iterable<Item[]> | AsyncIterable<Item[]>)[]): AsyncGenerator<Item> {
  for (const source of sources) for await (const items of source) yield* items
}
