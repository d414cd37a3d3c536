import type { Checkpoint, Conversation } from './conversation.js'

export interface Compacted {
  /** The messages that summaries stand in for. */
  readonly messageIds: Set<string>
  /** The checkpoints whose summaries are in force, oldest first. */
  readonly inForce: Checkpoint[]
}

/**
 * A message that changed after its summary was begun, say by a late result, is not covered by it. A summary of a
 * message that was retracted is void, as is any that took that summary in.
 */
export function compactedIn({ messages, checkpoints }: Conversation): Compacted {
  const messageIds = new Set<string>()
  const inForce = new Map<string, Checkpoint>()
  const voided = new Set<string>()
  for (const { checkpoint, knowsUntil } of checkpoints.values()) {
    const { compactionId, compactedMessageIds, supersedes } = checkpoint
    const entries = compactedMessageIds.map((id) => messages.get(id))
    if (entries.some((entry) => !entry || entry.firstAt > knowsUntil) || supersedes.some((id) => voided.has(id))) {
      voided.add(compactionId)
      continue
    }
    for (const entry of entries) if (entry!.changedAt < knowsUntil) messageIds.add(entry!.message.id)
    for (const id of supersedes) inForce.delete(id)
    inForce.set(compactionId, checkpoint)
  }
  return { messageIds, inForce: [...inForce.values()] }
}
