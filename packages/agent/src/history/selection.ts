import { InvalidArgumentError } from '@journal/core'
import { compactedIn } from '../projection/checkpoints.js'
import type { Checkpoint, Conversation } from '../projection/conversation.js'
import type { Message } from '../projection/message.js'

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
  const all = Array.from(conversation.messages.values(), ({ message }) => message)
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
  return {
    messages: all.slice(0, end).filter(({ id, role }) => role !== 'system' && !messageIds.has(id)),
    earlier: inForce,
  }
}

export function indexOfMessage(messages: readonly Message[], messageId: string): number {
  const index = messages.findIndex(({ id }) => id === messageId)
  if (index >= 0) return index
  throw new InvalidArgumentError(`The thread has no message ${JSON.stringify(messageId)}. It may have been compacted.`)
}

function isOpen({ status, parts }: Message): boolean {
  return status === 'streaming' || parts.some((part) => part.type === 'tool-call' && part.done && !part.result)
}
