import type { AnyEvent, Committed, Cursor } from '@journal/core'
import { withoutEnvelope } from '@journal/core/layer'
import { type AnyThread, agentThread } from '../events/agent-events.js'
import { messageIdOf, withCall } from '../projection/conversation.js'
import type { Table } from '../projection/table.js'

/** Decides about one event, given the message that it belongs to. */
export type Selector = (event: Committed, messageId: string | undefined) => boolean

/** Streams chosen events of a thread in a form that another generation or thread can take. They keep their ids. */
export async function* copyEvents(thread: AnyThread, through: Cursor, select: Selector): AsyncGenerator<AnyEvent[]> {
  let calls: Table<string> = new Map()
  const opened = new Set<string>()
  for await (const { events } of agentThread(thread).read({ through })) {
    const copies: AnyEvent[] = []
    for (const event of events) {
      const messageId = messageIdOf(event, calls)
      if (messageId !== undefined) calls = withCall(calls, event, messageId)
      if (event.type === 'MESSAGES_RETRACTED') for (const id of event.messageIds) opened.delete(id)
      if (!select(event, messageId)) continue
      const copy: AnyEvent = {
        ...withoutEnvelope(event),
        eventId: event.eventId,
        version: event.version,
      }
      // A copy gets a new commit time, so the event that opens a message takes the old one along.
      if (messageId !== undefined && !opened.has(messageId)) {
        opened.add(messageId)
        copy.createdAt ??= event.committedAt
      }
      copies.push(copy)
    }
    yield copies
  }
}

export async function* eachOf<Item>(...sources: (Iterable<Item[]> | AsyncIterable<Item[]>)[]): AsyncGenerator<Item> {
  for (const source of sources) for await (const items of source) yield* items
}
