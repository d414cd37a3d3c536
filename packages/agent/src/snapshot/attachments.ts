// A snapshot names the event that has a large attachment. A copy would be read and compared again at every save.
import type { Committed } from '@journal/core'
import { type AnyThread, agentThread } from '../events/agent-events.js'
import { type Conversation, wholeMessage } from '../projection/conversation.js'

// Smaller ones are quicker to read with their rows than one by one.
const LONG_URL = 512 * 1024

/** Content that only looks like a reference gets one too, so that none is mistaken. */
export function withReference(event: Committed): Committed {
  if (event.type !== 'CONTENT_ADDED') return event
  const { content, eventId } = event
  const isLeftOut = content?.url?.length > LONG_URL || content?.storedIn !== undefined
  return isLeftOut ? { ...event, content: { type: content.type, storedIn: eventId } } : event
}

/** Fills the references in place, one at a time to save memory. Resolves with false if the thread has lost one since. */
export async function readAttachments(
  thread: AnyThread,
  { messages, retracted }: Conversation,
  signal: AbortSignal | undefined,
): Promise<boolean> {
  for (const entry of [...messages.values(), ...Array.from(retracted.values(), ({ entry }) => entry)]) {
    for (const part of wholeMessage(entry).parts) {
      if (part.type !== 'content' || part.hidden || part.content.storedIn === undefined) continue
      const content = part.content as Record<string, unknown>
      const [event] = await agentThread(thread).find([content.storedIn as string], { signal })
      if (event?.type !== 'CONTENT_ADDED') return false
      delete content.storedIn
      Object.assign(content, event.content)
    }
  }
  return true
}
