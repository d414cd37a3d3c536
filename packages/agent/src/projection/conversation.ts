import type { AnyEvent, Committed } from '@journal/core'
import { withoutEnvelope } from '@journal/core/layer'
import type { AgentEvent, AgentEventOf } from '../events/agent-events.js'
import { type Activity, activityKey, stepOf } from './activities.js'
import { allParts, type SplitParts, splitPartsAfter } from './long-message.js'
import { type Fields, type Message, withExtras } from './message.js'
import { finishAllText, type PartEvent } from './parts.js'
import { type Chain, type Table, without } from './table.js'

export interface MessageEntry {
  /** With only its recent parts: `messagesOf` gives it whole. */
  readonly message: Message
  readonly older: SplitParts['older']
  /** True between the message's start and end events. */
  readonly isStarted: boolean
  /** The sequence numbers of its first and latest events. */
  readonly firstAt: number
  readonly changedAt: number
}

export interface ActivityEntry {
  readonly activity: Activity
  readonly startEventId: string
  readonly startedAt: number
  readonly endedAt?: number
}

export type Checkpoint = Omit<AgentEventOf<'THREAD_HISTORY_COMPACTION_CHECKPOINT'>, 'type'>

export interface CheckpointEntry {
  readonly checkpoint: Checkpoint
  /** Its summary knows nothing from this sequence number on. */
  readonly knowsUntil: number
  /** The newest message at the time. */
  readonly afterMessageId: string | undefined
}

/** All that the agent events of a thread mean. Every projection is a view of it. */
export interface Conversation {
  readonly messages: Table<MessageEntry>
  /** The message of the latest call with each id. */
  readonly calls: Table<string>
  readonly activities: Table<ActivityEntry>
  readonly checkpoints: Table<CheckpointEntry>
  readonly metadata: Fields
  readonly middleware: { readonly state: Fields; readonly at: number } | undefined
  readonly newestMessageId: string | undefined
  /** The open run, and what it has opened. */
  readonly run: { readonly id: string; readonly messages: Chain<string>; readonly requests: Chain<string> } | undefined
}

export function emptyConversation(table: <Value>() => Table<Value>): Conversation {
  return {
    messages: table(),
    calls: table(),
    activities: table(),
    checkpoints: table(),
    metadata: {},
    middleware: undefined,
    newestMessageId: undefined,
    run: undefined,
  }
}

const wholeMessages = new WeakMap<Message, Message>()

/** In order of first appearance. A message that has not changed is the same object each time. */
export function messagesOf({ messages }: Conversation): Message[] {
  return Array.from(messages.values(), ({ message, older }) => {
    if (!older) return message
    const whole = wholeMessages.get(message) ?? { ...message, parts: allParts({ older, recent: message.parts }) }
    wholeMessages.set(message, whole)
    return whole
  })
}

const PART_EVENTS = new Set<string>([
  'TEXT_MESSAGE_START',
  'TEXT_DELTA',
  'TEXT_MESSAGE_END',
  'REASONING_MESSAGE_START',
  'REASONING_DELTA',
  'REASONING_MESSAGE_END',
  'CONTENT_ADDED',
  'MESSAGE_UPDATED',
  'TOOL_CALL_START',
  'TOOL_CALL_ARGS_DELTA',
  'TOOL_CALL_ARGS',
  'TOOL_CALL_END',
  'TOOL_CALL_RESULT',
] satisfies PartEvent['type'][])

/** The message that an event belongs to, if any. A result goes to its call's message. */
export function messageIdOf(event: AnyEvent, calls: Table<string>): string | undefined {
  if (!PART_EVENTS.has(event.type)) return undefined
  if (!event.type.startsWith('TOOL_') || event.type === 'TOOL_CALL_START') return event.messageId
  return (event.type === 'TOOL_CALL_END' && event.messageId) || (calls.get(event.callId) ?? `tool-${event.callId}`)
}

export function withCall(calls: Table<string>, event: AnyEvent, messageId: string): Table<string> {
  const isNew = event.type.startsWith('TOOL_') && calls.get(event.callId) !== messageId
  return isNew ? calls.set(event.callId, messageId) : calls
}

/** Events of other types, an application's own, leave it as it is. */
export function conversationAfter(state: Conversation, committed: Committed): Conversation {
  const messageId = messageIdOf(committed, state.calls)
  if (messageId !== undefined) return withPartEvent(state, messageId, committed as Committed<PartEvent>)
  const event = committed as Committed<AgentEvent>
  switch (event.type) {
    case 'MESSAGES_RETRACTED':
      return { ...state, messages: event.messageIds.reduce(without, state.messages) }
    case 'THREAD_CREATED':
    case 'THREAD_UPDATED': {
      const merged = Object.entries({ ...state.metadata, ...event.metadata })
      return { ...state, metadata: Object.fromEntries(merged.filter(([, value]) => value !== null)) }
    }
    case 'THREAD_MIDDLEWARE_STATE_COMMITTED':
      return { ...state, middleware: { state: event.serverOnly?.state, at: event.threadSequenceNumber } }
    case 'THREAD_HISTORY_COMPACTION_CHECKPOINT': {
      const { type, ...checkpoint } = withoutEnvelope(event)
      const compaction = state.activities.get(activityKey('compaction', event.compactionId))
      const knowsUntil = compaction?.startedAt ?? event.threadSequenceNumber
      const entry = { checkpoint: checkpoint as Checkpoint, knowsUntil, afterMessageId: state.newestMessageId }
      return { ...state, checkpoints: state.checkpoints.set(event.compactionId, entry) }
    }
    default:
      return withActivityEvent(state, event)
  }
}

function withPartEvent(state: Conversation, id: string, event: Committed<PartEvent>): Conversation {
  const at = event.threadSequenceNumber
  const known = state.messages.get(id)
  const updatesMessage = event.type === 'MESSAGE_UPDATED'
  if (updatesMessage && !known) return state
  let { run, newestMessageId } = state
  let message = known?.message ?? newMessage(id, event, run?.id)
  if (!known) newestMessageId = id
  if (run && message.role === 'assistant' && run.messages?.value !== id) {
    run = { ...run, messages: { value: id, earlier: run.messages } }
  }
  const startsMessage = event.type === 'TEXT_MESSAGE_START'
  const endsMessage = event.type === 'TEXT_MESSAGE_END' && event.partId === undefined
  if (startsMessage || endsMessage || updatesMessage) message = withExtras(message, event)
  const isStarted = startsMessage || (!endsMessage && known !== undefined && known.isStarted)
  const isKnownCall = 'callId' in event && state.calls.get(event.callId) !== undefined
  const { older, recent: parts } = splitPartsAfter({ older: known?.older, recent: message.parts }, event, isKnownCall)
  let { status } = message
  // A result or update that comes after the run does not make a message stream again.
  if (status === 'streaming' || !(event.type === 'TOOL_CALL_RESULT' || updatesMessage)) {
    status = isStarted || parts.some((part) => !part.done) ? 'streaming' : 'complete'
  }
  const entry = {
    message: { ...message, parts, status },
    older,
    isStarted,
    firstAt: known?.firstAt ?? at,
    // The model never sees an update, so one must not bring a summarised message back.
    changedAt: updatesMessage && known ? known.changedAt : at,
  } as const
  const { activities, checkpoints, metadata, middleware } = state
  const messages = state.messages.set(id, entry)
  const calls = withCall(state.calls, event, id)
  return { messages, calls, activities, checkpoints, metadata, middleware, newestMessageId, run }
}

function newMessage(id: string, event: Committed, runId: string | undefined): Message {
  const { role = 'assistant', createdAt = event.committedAt, authorName, source, displayOnly } = event
  const message: { -readonly [Field in keyof Message]: Message[Field] } = {
    id,
    role,
    status: 'streaming',
    parts: [],
    createdAt,
  }
  if (runId !== undefined && role === 'assistant') message.runId = runId
  if (authorName !== undefined) message.authorName = authorName
  if (source !== undefined) message.source = source
  if (displayOnly) message.displayOnly = true
  return message
}

function withActivityEvent(state: Conversation, event: Committed): Conversation {
  const step = stepOf(event)
  if (!step) return state
  const { kind, id, key } = step
  const at = event.threadSequenceNumber
  let { run } = state
  if (step.starts) {
    const activity = { kind, id, start: withoutEnvelope(event), ...(run && kind !== 'run' && { runId: run.id }) }
    if (kind === 'run') run = { id, messages: undefined, requests: undefined }
    if (kind === 'request' && run) run = { ...run, requests: { value: key, earlier: run.requests } }
    return {
      ...state,
      activities: state.activities.set(key, { activity, startEventId: event.eventId, startedAt: at }),
      run,
    }
  }
  const ended = { ...state, activities: withEnd(state.activities, key, withoutEnvelope(event), at) }
  return kind === 'run' && run?.id === id ? withRunEnded(ended, run, event.outcome, at) : ended
}

/** The first end stands. */
function withEnd(activities: Table<ActivityEntry>, key: string, end: NonNullable<Activity['end']>, endedAt: number) {
  const entry = activities.get(key)
  if (!entry || entry.activity.end) return activities
  return activities.set(key, { ...entry, activity: { ...entry.activity, end }, endedAt })
}

/** Nothing streams after its run. Requests outlive a run, to be answered later, unless it was cancelled. */
function withRunEnded(state: Conversation, run: NonNullable<Conversation['run']>, outcome: string, at: number) {
  let { messages, activities } = state
  for (let link = run.messages; link; link = link.earlier) {
    const entry = messages.get(link.value)
    if (entry?.message.status !== 'streaming') continue
    const status = outcome === 'succeeded' ? 'complete' : 'incomplete'
    const message = { ...entry.message, parts: finishAllText(entry.message.parts), status } as const
    messages = messages.set(link.value, { ...entry, message, isStarted: false })
  }
  for (let link = outcome === 'cancelled' ? run.requests : undefined; link; link = link.earlier) {
    activities = withEnd(activities, link.value, { type: 'REQUEST_TERMINATED', reason: 'cancelled' }, at)
  }
  return { ...state, messages, activities, run: undefined }
}
