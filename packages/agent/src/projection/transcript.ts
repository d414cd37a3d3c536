import { withoutServerOnly } from '@journal/core/layer'
import type { Activity } from './activities.js'
import { type Checkpoint, type Conversation, messagesOf, wholeMessage } from './conversation.js'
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
  /** The messages that were edited away or regenerated, in order of their retraction. */
  retracted: Message[]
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
    retracted: Array.from(conversation.retracted.values(), ({ entry }) => wholeMessage(entry)),
    middlewareState: conversation.middleware?.state ?? {},
  }
}

/** The export less all that is `serverOnly`, so a server and a browser arrive at the same transcript. */
export function transcriptOf(conversation: Conversation): Transcript {
  const { metadata, messages, activities, checkpoints } = exportOf(conversation)
  return {
    metadata: shownMetadata(metadata),
    messages: messages.map(shownMessage).filter((message) => message !== null),
    activities: activities.map(shownActivity),
    checkpoints: checkpoints.map(withoutServerOnly),
  }
}

export function shownMessagesOf(conversation: Conversation): Message[] {
  return messagesOf(conversation)
    .map(shownMessage)
    .filter((message) => message !== null)
}

export function shownMetadata(metadata: Fields): Fields {
  return withoutServerOnly({ metadata }).metadata
}

const shownActivities = new WeakMap<Activity, Activity>()

export function shownActivity(activity: Activity): Activity {
  let known = shownActivities.get(activity)
  if (known) return known
  const start = withoutServerOnly(activity.start)
  const end = activity.end && withoutServerOnly(activity.end)
  if (start === activity.start && end === activity.end) return activity
  known = { ...activity, start, ...(end && { end }) }
  shownActivities.set(activity, known)
  return known
}

const shownMessages = new WeakMap<Message, Message | null>()

/** Gives `null` for a message that only the model sees. */
export function shownMessage(message: Message): Message | null {
  let known = shownMessages.get(message)
  if (known !== undefined) return known
  const shown = withoutServerOnly(message)
  if (shown === message && message.parts.every((part) => !isHidden(part) && shownPart(part) === part)) return message
  const parts = message.parts.filter((part) => !isHidden(part)).map(shownPart)
  known = parts.length === 0 && message.parts.length > 0 ? null : { ...shown, parts }
  shownMessages.set(message, known)
  return known
}

export function isHidden(part: Part): boolean {
  return part.type !== 'tool-call' && part.hidden === true
}

export function shownPart(part: Part): Part {
  const shown = withoutServerOnly(part)
  if (shown.type !== 'tool-call' || !shown.result) return shown
  const result = withoutServerOnly(shown.result)
  return result === shown.result ? shown : { ...shown, result }
}
