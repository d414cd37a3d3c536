import type { Checkpoint, Conversation } from './conversation.js'
import type { Message } from './message.js'

export interface Compacted {
  /** The messages that summaries stand in for. */
  readonly messageIds: Set<string>
  /** For a message whose start they stand in for, the last call of that start. */
  readonly starts: Map<string, string>
  /** The checkpoints whose summaries are in force, oldest first. */
  readonly inForce: Checkpoint[]
}

/**
 * A message that changed after its summary was begun, say by a late result, is not covered by it. A summary of a
 * message that was retracted is void, as is any that took that summary in.
 */
export function compactedIn({ messages, checkpoints }: Conversation): Compacted {
  const messageIds = new Set<string>()
  const starts = new Map<string, string>()
  const inForce = new Map<string, Checkpoint>()
  const voided = new Set<string>()
  for (const { checkpoint, knowsUntil } of checkpoints.values()) {
    const { compactionId, compactedMessageIds, compactedStarts = [], supersedes } = checkpoint
    const entries = compactedMessageIds.map((id) => messages.get(id))
    // A hard summary is all that is left of what it removed, so it stands whatever becomes of the rest.
    const hasLostStart = checkpoint.mode === 'soft' && compactedStarts.some(({ messageId }) => !messages.get(messageId))
    if (
      hasLostStart ||
      entries.some((entry) => !entry || entry.firstAt > knowsUntil) ||
      supersedes.some((id) => voided.has(id))
    ) {
      voided.add(compactionId)
      continue
    }
    for (const entry of entries) if (entry!.changedAt < knowsUntil) messageIds.add(entry!.message.id)
    for (const { messageId, callId } of compactedStarts) starts.set(messageId, callId)
    for (const id of supersedes) inForce.delete(id)
    inForce.set(compactionId, checkpoint)
  }
  return { messageIds, starts, inForce: [...inForce.values()] }
}

/** The messages, less all that summaries stand in for. */
export function uncovered(messages: readonly Message[], { messageIds, starts }: Compacted): Message[] {
  return messages
    .filter(({ id }) => !messageIds.has(id))
    .map((message) => {
      const callId = starts.get(message.id)
      if (callId === undefined) return message
      const last = message.parts.findIndex((part) => part.type === 'tool-call' && part.callId === callId)
      return { ...message, parts: message.parts.slice(last + 1) }
    })
}
