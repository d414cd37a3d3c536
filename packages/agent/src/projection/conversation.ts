import type { AgentEventOf } from '../events/agent-events.js'
import type { Activity } from './activities.js'
import { allParts, type SplitParts } from './long-message.js'
import type { Fields, Message } from './message.js'
import { newestParts } from './superseded.js'
import type { Chain, Table } from './table.js'
import type { Trace } from './trace.js'

export interface MessageEntry {
  /** With only its recent parts: `messagesOf` gives it whole. */
  readonly message: Message
  readonly older: SplitParts['older']
  /** True between the message's start and end events. */
  readonly isStarted: boolean
  /** The sequence numbers of its first and latest events. */
  readonly firstAt: number
  readonly changedAt: number
  /** Present if it was recorded from a UI stream. */
  readonly trace: Trace | undefined
}

export interface ActivityEntry {
  readonly activity: Activity
  /** Only a request has it. */
  readonly startEventId: string | undefined
  readonly startedAt: number
  readonly endedAt?: number | undefined
}

export type Checkpoint = Omit<AgentEventOf<'THREAD_HISTORY_COMPACTION_CHECKPOINT'>, 'type'>

interface CheckpointEntry {
  readonly checkpoint: Checkpoint
  readonly at: number
  /** Its summary knows nothing from this sequence number on. */
  readonly knowsUntil: number
  /** The newest message at the time. */
  readonly afterMessageId: string | undefined
}

/** A run that has not ended, and what it has opened. */
export interface OpenRun {
  readonly id: string
  readonly messages: Chain<string>
  readonly requests: Chain<string>
  /** The message that it records from a UI stream. */
  readonly uiMessageId: string | undefined
}

/** All that the agent events of a thread mean. Every projection is a view of it. */
export interface Conversation {
  readonly messages: Table<MessageEntry>
  /** In order of their retraction, by their first position. */
  readonly retracted: Table<{ readonly entry: MessageEntry; readonly at: number }>
  /** The ids that retractions have named when no message had them, by position. */
  readonly withdrawn: Table<{ readonly messageIds: readonly string[]; readonly at: number }>
  /** The ids of the `textMessage`s and users' messages that hard compactions have removed, and where they were last listed. */
  readonly removed: Table<string>
  readonly removedAt: number | undefined
  /** The latest call with each id. */
  readonly calls: Table<{ readonly callId: string; readonly messageId: string; readonly at: number }>
  readonly activities: Table<ActivityEntry>
  readonly checkpoints: Table<CheckpointEntry>
  readonly metadata: Fields
  readonly middleware: { readonly state: Fields; readonly at: number } | undefined
  readonly newestMessageId: string | undefined
  /** Where a message other than the newest was last changed or retracted, which a reader of the end would miss. */
  readonly revisedAt: number | undefined
  readonly run: OpenRun | undefined
}

export function emptyConversation(table: <Value>() => Table<Value>): Conversation {
  return {
    messages: table(),
    retracted: table(),
    withdrawn: table(),
    removed: table(),
    removedAt: undefined,
    calls: table(),
    activities: table(),
    checkpoints: table(),
    metadata: {},
    middleware: undefined,
    newestMessageId: undefined,
    revisedAt: undefined,
    run: undefined,
  }
}

const wholeMessages = new WeakMap<Message, Message>()

/** A message that has not changed is the same object each time. */
export function wholeMessage({ message, older, trace }: MessageEntry): Message {
  const mayRepeat = trace !== undefined && !trace.saved
  if (!older && !mayRepeat) return message
  let whole = wholeMessages.get(message)
  if (!whole) {
    const parts = allParts({ older, recent: message.parts })
    wholeMessages.set(message, (whole = { ...message, parts: mayRepeat ? newestParts(parts) : parts }))
  }
  return whole
}

/** The ids that a stale page must not bring back. A message that a chat refused may be sent again. */
export function retractedIds({ messages, retracted, withdrawn }: Conversation): Set<string> {
  const ids = [...withdrawn.values()].flatMap(({ messageIds }) => messageIds)
  for (const { entry } of retracted.values()) if (!entry.message.metadata?.uiRefused) ids.push(entry.message.id)
  return new Set(ids.filter((id) => !messages.get(id)))
}

/** In order of first appearance. */
export function messagesOf({ messages }: Conversation): Message[] {
  return Array.from(messages.values(), wholeMessage)
}
