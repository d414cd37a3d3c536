import type { AnyEvent, Committed } from '@journal/core'
import { agentEvents } from '../events/agent-events.js'
import { isTextMessage } from '../events/text-message.js'
import { stepOf } from '../projection/activities.js'
import { compactedIn } from '../projection/checkpoints.js'
import { type Conversation, retractedIds } from '../projection/conversation.js'
import type { Selector } from './copy.js'
import { KeptMessages } from './kept-messages.js'

export const CHECKPOINT = 'THREAD_HISTORY_COMPACTION_CHECKPOINT'

export interface Survivors {
  /** The checkpoints in force, which open the new generation. */
  readonly checkpoints: AnyEvent[]
  readonly select: Selector
  /** Yields what closes it, once `select` has seen every event. */
  readonly removals: Iterable<AnyEvent[]>
}

/**
 * What a hard compaction keeps of a conversation that already has its checkpoint: every message that no summary covers,
 * with its other versions, all from the first of those messages on, and from before that whatever is still open, the
 * header, the middleware state, the turns' usage and the application's own events.
 */
export function survivorsOf(
  conversation: Conversation,
  knowsUntil: number,
  keep: (event: Committed) => boolean,
): Survivors {
  const { messages, activities, middleware } = conversation
  const { messageIds: compacted, inForce } = compactedIn(conversation)
  const isUncovered = (id: string) => messages.get(id) !== undefined && !compacted.has(id)
  const kept = new KeptMessages(conversation, isUncovered)
  // How its runs ended shows in a chat's answer.
  const isRunOfKept = (key: string) => {
    const { kind, start } = activities.get(key)?.activity ?? {}
    return kind === 'run' && kept.has((start!.metadata as AnyEvent | undefined)?.uiMessageId)
  }
  let cut = knowsUntil
  for (const { message, firstAt } of messages.values()) {
    if (message.role !== 'system' && isUncovered(message.id)) cut = Math.min(cut, firstAt)
  }
  // A request that its run's cancellation ended has no event of its own to say so, and goes with that run.
  const reachesCut = (key: string) => (activities.get(key)?.endedAt ?? Infinity) >= cut

  const removed = new Set(conversation.removed.values())
  // The ids of questions and of retracted messages stay, so that a stale page cannot pass one off as new.
  for (const { message } of messages.values()) {
    if (message.role === 'user' && !kept.has(message.id)) removed.add(message.id)
  }
  const erased = [...retractedIds(conversation)].filter((id) => !kept.has(id))
  function* removals() {
    if (erased.length > 0) yield [{ type: 'MESSAGES_RETRACTED', messageIds: erased }]
    if (removed.size > 0) yield [{ type: 'MESSAGES_RETRACTED', messageIds: [...removed], removed: true }]
  }

  const select: Selector = (event, messageId) => {
    const { type, threadSequenceNumber: at } = event
    if (isTextMessage(event) && !kept.includes(event, messageId!)) removed.add(messageId!)
    if (messageId !== undefined) return kept.includes(event, messageId)
    if (type === CHECKPOINT) return false
    if (type === 'MESSAGES_RETRACTED') return kept.retractionAt(at)
    if (type === 'THREAD_MIDDLEWARE_STATE_COMMITTED') return at >= cut || at === middleware?.at
    const step = stepOf(event)
    if (at >= cut || (step && (reachesCut(step.key) || isRunOfKept(step.key)))) return true
    const usage = step?.kind === 'turn' ? activities.get(step.key)?.activity.end?.usage : event.usage
    if (step || type === 'AGENT_TURN_FINISHED') return usage !== undefined && keep(event)
    return type === 'THREAD_CREATED' || type === 'THREAD_UPDATED' || (!Object.hasOwn(agentEvents, type) && keep(event))
  }
  const checkpoints = inForce.map((checkpoint) => ({ type: CHECKPOINT, ...checkpoint, compactedMessageIds: [] }))
  return { checkpoints, select, removals: removals() }
}
