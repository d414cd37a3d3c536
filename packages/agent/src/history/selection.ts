import { InvalidArgumentError } from '@journal/core'
import { compactedIn } from '../projection/checkpoints.js'
import { type Checkpoint, type Conversation, messagesOf } from '../projection/conversation.js'
import type { Message, Part, ToolCallPart } from '../projection/message.js'

export interface SelectionOptions {
  /** Compact up to and including this message. Default: up to the turns that are kept. */
  throughMessageId?: string | undefined
  /** How many of the latest turns, each from a user's message on, stay as they are. Default 1; 0 with a message. */
  keepTurns?: number | undefined
}

export interface Selection {
  readonly messages: Message[]
  /** The summaries so far, which the new one takes in. */
  readonly earlier: Checkpoint[]
}

/** Picks what to summarise. System messages stay, and so does all from the first message that is still under way. */
export function select(conversation: Conversation, options: SelectionOptions): Selection {
  const { throughMessageId, keepTurns = throughMessageId === undefined ? 1 : 0 } = options
  const all = messagesOf(conversation)
  const through = throughMessageId === undefined ? all.length : indexOfMessage(all, throughMessageId) + 1
  const turnStarts = all.flatMap(({ role, displayOnly }, index) => (role === 'user' && !displayOnly ? [index] : []))
  const keptFrom = keepTurns === 0 ? all.length : (turnStarts.at(-keepTurns) ?? 0)
  // Once the user has spoken again, and its run is over, what was left open is not going to be finished.
  const underWay = all.findIndex(
    (message, index) =>
      isOpen(message) &&
      (index >= (turnStarts.at(-1) ?? 0) || (conversation.run && message.runId === conversation.run.id)),
  )
  const end = Math.min(through, keptFrom, underWay < 0 ? all.length : underWay)
  const { messageIds, inForce } = compactedIn(conversation)
  const awaited = awaitedCallIds(conversation)
  const stays = ({ role, parts }: Message) =>
    role === 'system' || parts.some((part) => isUnanswered(part) && awaited.has(part.callId))
  return {
    messages: all.slice(0, end).filter((message) => !messageIds.has(message.id) && !stays(message)),
    earlier: inForce,
  }
}

/** The calls that an open request, sub-agent or background task names. Their results are still to come, however old. */
function awaitedCallIds({ activities }: Conversation): Set<unknown> {
  const open = Array.from(activities.values(), ({ activity }) => activity).filter(({ end }) => !end)
  return new Set(open.map(({ start }) => start.callId ?? start.parentToolCallId ?? start.sourceId))
}

export function indexOfMessage(messages: readonly Message[], messageId: string): number {
  const index = messages.findIndex(({ id }) => id === messageId)
  if (index >= 0) return index
  throw new InvalidArgumentError(`The thread has no message ${JSON.stringify(messageId)}. It may have been compacted.`)
}

function isOpen({ status, parts }: Message): boolean {
  return status === 'streaming' || parts.some(isUnanswered)
}

function isUnanswered(part: Part): part is ToolCallPart {
  return part.type === 'tool-call' && part.done && !part.result
}
