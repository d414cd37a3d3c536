import type { Activity } from './activities.js'
import { type Checkpoint, type Conversation, messagesOf } from './conversation.js'
import type { Fields, Message, Part } from './message.js'

export interface Transcript {
  /** The thread's header. */
  metadata: Fields
  /** In order of first appearance. A message that has not changed is the same object as in the view before. */
  messages: Message[]
  /** Runs, turns, background tasks, sub-agents, requests and compactions, in order of their start. */
  activities: Activity[]
  /** `afterMessageId` is the newest message at the time. */
  checkpoints: (Checkpoint & { afterMessageId?: string })[]
}

export interface ThreadExport extends Transcript {
  middlewareState: Fields
}

export function exportOf(conversation: Conversation): ThreadExport {
  return {
    metadata: conversation.metadata,
    messages: messagesOf(conversation),
    activities: Array.from(conversation.activities.values(), ({ activity }) => activity),
    checkpoints: Array.from(conversation.checkpoints.values(), ({ checkpoint, afterMessageId }) =>
      afterMessageId === undefined ? checkpoint : { ...checkpoint, afterMessageId },
    ),
    middlewareState: conversation.middleware?.state ?? {},
  }
}

/** The export less all that is `serverOnly`, so a server and a browser arrive at the same transcript. */
export function transcriptOf(conversation: Conversation): Transcript {
  const { metadata, messages, activities, checkpoints } = exportOf(conversation)
  return {
    metadata,
    messages: messages.map(shownMessage).filter((message) => message !== null),
    activities: activities.map(({ start, end, ...rest }) => ({
      ...rest,
      start: shown(start),
      ...(end && { end: shown(end) }),
    })),
    checkpoints: checkpoints.map(shown),
  }
}

const shownMessages = new WeakMap<Message, Message | null>()

function shownMessage(message: Message): Message | null {
  if (!message.serverOnly && !message.parts.some(hasSecret)) return message
  let known = shownMessages.get(message)
  if (known === undefined) {
    const parts = message.parts.filter((part) => !isHidden(part)).map(shownPart)
    known = parts.length === 0 && message.parts.length > 0 ? null : { ...shown(message), parts }
    shownMessages.set(message, known)
  }
  return known
}

function isHidden(part: Part): boolean {
  return part.type !== 'tool-call' && part.hidden === true
}

function hasSecret(part: Part): boolean {
  return (
    isHidden(part) ||
    part.serverOnly !== undefined ||
    (part.type === 'tool-call' && part.result?.serverOnly !== undefined)
  )
}

function shownPart(part: Part): Part {
  return part.type === 'tool-call' && part.result ? { ...shown(part), result: shown(part.result) } : shown(part)
}

function shown<Value extends object>(value: Value): Value {
  const { serverOnly, ...rest } = value as { serverOnly?: unknown }
  return rest as Value
}
