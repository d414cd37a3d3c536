import type { AnyEvent, Committed } from '@journal/core'
import { withoutEnvelope } from '@journal/core/layer'
import type { AgentEvent, AgentEventOf } from '../events/agent-events.js'
import { isTextMessage } from '../events/text-message.js'
import { type Activity, activityKey, stepOf } from './activities.js'
import type { ActivityEntry, Checkpoint, Conversation, OpenRun } from './conversation.js'
import { splitPartsAfter } from './long-message.js'
import { type Message, withExtras } from './message.js'
import { finishAllText, type PartEvent } from './parts.js'
import { type Table, withLast, without } from './table.js'
import { traceAfter } from './trace.js'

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
export function messageIdOf(event: AnyEvent, calls: Conversation['calls']): string | undefined {
  if (!PART_EVENTS.has(event.type)) return undefined
  if (!event.type.startsWith('TOOL_') || namesMessage(event)) return event.messageId
  return calls.get(event.callId)?.messageId ?? `tool-${event.callId}`
}

function namesMessage({ type, messageId }: AnyEvent): boolean {
  return type === 'TOOL_CALL_START' || (type === 'TOOL_CALL_END' && !!messageId)
}

export function withCall(calls: Conversation['calls'], event: Committed, messageId: string): Conversation['calls'] {
  const { type, callId, threadSequenceNumber: at } = event
  const isNew = type.startsWith('TOOL_') && (namesMessage(event) || !calls.get(callId))
  return isNew ? calls.set(callId, { callId, messageId, at }) : calls
}

/** Events of other types, an application's own, leave it as it is. */
export function conversationAfter(state: Conversation, committed: Committed): Conversation {
  const messageId = messageIdOf(committed, state.calls)
  if (messageId !== undefined) return withPartEvent(state, messageId, committed as Committed<PartEvent>)
  const event = committed as Committed<AgentEvent>
  const at = event.threadSequenceNumber
  switch (event.type) {
    case 'MESSAGES_RETRACTED':
      return withRetraction(state, event)
    case 'THREAD_CREATED':
    case 'THREAD_UPDATED': {
      const merged = Object.entries({ ...state.metadata, ...event.metadata })
      return { ...state, metadata: Object.fromEntries(merged.filter(([, value]) => value !== null)) }
    }
    case 'THREAD_MIDDLEWARE_STATE_COMMITTED':
      return { ...state, middleware: { state: event.serverOnly?.state, at } }
    case 'THREAD_HISTORY_COMPACTION_CHECKPOINT': {
      const { type, ...checkpoint } = withoutEnvelope(event)
      const compaction = state.activities.get(activityKey('compaction', event.compactionId))
      const knowsUntil = compaction?.startedAt ?? at
      const entry = { checkpoint: checkpoint as Checkpoint, at, knowsUntil, afterMessageId: state.newestMessageId }
      return { ...state, checkpoints: withLast(state.checkpoints, event.compactionId, entry) }
    }
    default:
      return withActivityEvent(state, event)
  }
}

function withRetraction(state: Conversation, event: Committed<AgentEventOf<'MESSAGES_RETRACTED'>>): Conversation {
  const { messageIds, threadSequenceNumber: at } = event
  if (event.removed) {
    return { ...state, removed: messageIds.reduce((removed, id) => removed.set(id, id), state.removed), removedAt: at }
  }
  let { messages, retracted, withdrawn, revisedAt } = state
  const absent = messageIds.filter((id) => !messages.get(id))
  if (absent.length > 0) withdrawn = withdrawn.set(String(at), { messageIds: absent, at })
  for (const id of messageIds) {
    const entry = messages.get(id)
    if (!entry) continue
    if (id !== state.newestMessageId) revisedAt = at
    messages = without(messages, id)
    retracted = retracted.set(String(entry.firstAt), { entry, at })
  }
  return { ...state, messages, retracted, withdrawn, revisedAt }
}

function withPartEvent(state: Conversation, id: string, event: Committed<PartEvent>): Conversation {
  const at = event.threadSequenceNumber
  // Its id left the thread with it, so the journal took it for a new event.
  if (state.removedAt !== undefined && isTextMessage(event) && state.removed.get(id)) return state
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
  const isKnownCall = known?.older !== undefined && 'callId' in event && state.calls.get(event.callId) !== undefined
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
    trace: traceAfter(known?.trace, event),
  } as const
  const { retracted, withdrawn, removed, removedAt, activities, checkpoints, metadata, middleware } = state
  const messages = state.messages.set(id, entry)
  const calls = withCall(state.calls, event, id)
  return {
    messages,
    retracted,
    withdrawn,
    removed,
    removedAt,
    calls,
    activities,
    checkpoints,
    metadata,
    middleware,
    newestMessageId,
    revisedAt: id === newestMessageId ? state.revisedAt : at,
    run,
  }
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
    const uiMessageId = typeof event.metadata?.uiMessageId === 'string' ? event.metadata.uiMessageId : undefined
    if (kind === 'run') run = { id, messages: undefined, requests: undefined, uiMessageId }
    if (kind === 'request' && run) run = { ...run, requests: { value: key, earlier: run.requests } }
    const entry = { activity, startEventId: kind === 'request' ? event.eventId : undefined, startedAt: at }
    return { ...state, activities: withLast(state.activities, key, entry), run }
  }
  const ended = { ...state, activities: withEnd(state.activities, key, withoutEnvelope(event), at) }
  return kind === 'run' && run?.id === id ? withRunEnded(ended, run, event) : ended
}

/** The first end stands. */
function withEnd(activities: Table<ActivityEntry>, key: string, end: NonNullable<Activity['end']>, endedAt: number) {
  const entry = activities.get(key)
  if (!entry || entry.activity.end) return activities
  return activities.set(key, { ...entry, activity: { ...entry.activity, end }, endedAt })
}

/** Nothing streams after its run. Requests outlive a run, to be answered later, unless it was cancelled. */
function withRunEnded(state: Conversation, run: OpenRun, end: Committed) {
  const { outcome, threadSequenceNumber: at } = end
  let { messages, activities } = state
  for (let link = run.messages; link; link = link.earlier) {
    const entry = messages.get(link.value)
    if (entry?.message.status !== 'streaming') continue
    const status = outcome === 'succeeded' ? 'complete' : 'incomplete'
    const message = { ...entry.message, parts: finishAllText(entry.message.parts), status } as const
    messages = messages.set(link.value, { ...entry, message, isStarted: false })
  }
  const recorded = outcome === 'succeeded' || run.uiMessageId === undefined ? undefined : messages.get(run.uiMessageId)
  if (recorded) messages = messages.set(recorded.message.id, { ...recorded, trace: traceAfter(recorded.trace, end) })
  for (let link = outcome === 'cancelled' ? run.requests : undefined; link; link = link.earlier) {
    activities = withEnd(activities, link.value, { type: 'REQUEST_TERMINATED', reason: 'cancelled' }, at)
  }
  return { ...state, messages, activities, run: undefined }
}
