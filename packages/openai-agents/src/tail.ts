import type { Committed, Cursor, Thread } from '@journal/core'
import type { ItemEvent, SessionEvent } from './events.js'

export interface Tail {
  /** Oldest first. */
  readonly items: Committed<ItemEvent>[]
  readonly head: Cursor
}

// Room for the events that are not items, so that one read is nearly always enough.
const SLACK = 8

/** The newest `limit` items. It reads backwards and jumps over what was removed, so the thread's length costs nothing. */
export async function readTail(thread: Thread<SessionEvent>, limit: number): Promise<Tail> {
  const items: Committed<ItemEvent>[] = []
  let head: Cursor | undefined
  let position = Infinity
  while (position > 0 && items.length < limit) {
    const { events, cursor } = await thread
      .read({
        through: head && { ...head, sequenceNumber: position },
        last: limit === Infinity ? undefined : limit - items.length + SLACK,
      })
      .toArray()
    head ??= cursor
    position = cursor.sequenceNumber
    for (const event of events.reverse()) {
      if (event.threadSequenceNumber > position || items.length === limit) continue
      position = event.threadSequenceNumber - 1 - (event.type === 'OPENAI_ITEMS_REMOVED' ? event.span : 0)
      if (event.type === 'OPENAI_ITEM') items.push(event)
    }
  }
  return { items: items.reverse(), head: head! }
}

/** Removes the newest `count` items. The tail must hold one more, if there is one: the span reaches back to it. */
export function removal({ items, head }: Tail, count: number): SessionEvent {
  return { type: 'OPENAI_ITEMS_REMOVED', span: head.sequenceNumber - (items.at(-count - 1)?.threadSequenceNumber ?? 0) }
}
