// A conversation as rows, in the order of the thread. A message's key has its id, by which events look for it. Other
// keys have a position, so that an event can add such a row without knowing the earlier ones.
import type { AnyEvent, SavedState, StoredState } from '@journal/core'
import { activityKey, stepOf } from '../projection/activities.js'
import { type Conversation, emptyConversation, type MessageEntry, wholeMessage } from '../projection/conversation.js'
import type { Message } from '../projection/message.js'
import { chainOf, itemsOf, type Table, withLast } from '../projection/table.js'
import { type SavedStep, saveTrace } from '../projection/trace.js'

const MESSAGE = 'm'
const RETRACTED = 'r'
const WITHDRAWN = 'd'
const ACTIVITY = 'a'
const CALL = 'c'
const CHECKPOINT = 's'
const MIDDLEWARE = 'w'
const REMOVED = 'x'

export const messageKey = (id: string) => MESSAGE + id
export const isMessageKey = (key: string) => key.startsWith(MESSAGE)

type MessageRow = [
  firstAt: number,
  changedAt: number,
  message: Omit<Message, 'id'>,
  trace?: readonly SavedStep[] | null,
  isStarted?: true,
]

function rowOf(entry: MessageEntry): MessageRow {
  const { id, ...message } = wholeMessage(entry)
  const row: MessageRow = [entry.firstAt, entry.changedAt, message]
  if (entry.trace || entry.isStarted) row.push(entry.trace ? saveTrace(entry.trace, message.parts) : null)
  if (entry.isStarted) row.push(true)
  return row
}

function entryOf(id: string, [firstAt, changedAt, fields, saved, isStarted]: MessageRow): MessageEntry {
  const trace = saved ? { saved, parts: fields.parts } : undefined
  return { message: { id, ...fields }, older: undefined, isStarted: isStarted === true, firstAt, changedAt, trace }
}

export function messageInRow(key: string, row: MessageRow): Message {
  return entryOf(key.slice(1), row).message
}

export function saveConversation(conversation: Conversation): SavedState {
  const { metadata, middleware, newestMessageId, revisedAt, run, removedAt } = conversation
  const rows: [at: number, key: string, value: unknown][] = []
  const add = (kind: string, at: number, value: unknown) => rows.push([at, kind + at, value])
  for (const entry of conversation.messages.values())
    rows.push([entry.firstAt, messageKey(entry.message.id), rowOf(entry)])
  for (const { entry, at } of conversation.retracted.values()) {
    rows.push([at, `${RETRACTED}${entry.firstAt}`, [at, entry.message.id, rowOf(entry)]])
  }
  for (const { messageIds, at } of conversation.withdrawn.values()) add(WITHDRAWN, at, messageIds)
  for (const { activity, startEventId, startedAt, endedAt } of conversation.activities.values()) {
    add(ACTIVITY, startedAt, { start: activity.start, runId: activity.runId, end: activity.end, startEventId, endedAt })
  }
  for (const { callId, messageId, at } of conversation.calls.values()) add(CALL, at, [callId, messageId])
  for (const entry of conversation.checkpoints.values()) add(CHECKPOINT, entry.at, entry)
  if (middleware) add(MIDDLEWARE, middleware.at, middleware)
  const removed = [...conversation.removed.values()]
  if (removed.length > 0) add(REMOVED, removedAt!, removed)

  const openRun = run && { ...run, messages: [...new Set(itemsOf(run.messages))], requests: itemsOf(run.requests) }
  return {
    head: { metadata, newestMessageId, revisedAt, run: openRun, removedAt },
    rows: rows.sort((a, b) => a[0] - b[0]).map(([, key, value]) => [key, value]),
  }
}

export function loadConversation(
  { head, rows }: Pick<StoredState, 'head' | 'rows'>,
  table: <Value>() => Table<Value>,
): Conversation {
  let { messages, retracted, withdrawn, activities, calls, checkpoints, middleware, removed } = emptyConversation(table)
  rows.forEach((value, key) => {
    const rest = key.slice(1)
    switch (key[0]) {
      case MESSAGE:
        return void (messages = messages.set(rest, entryOf(rest, value)))
      case RETRACTED:
        return void (retracted = retracted.set(rest, { at: value[0], entry: entryOf(value[1], value[2]) }))
      case WITHDRAWN:
        return void (withdrawn = withdrawn.set(rest, { messageIds: value, at: Number(rest) }))
      case ACTIVITY: {
        const { start, runId, end, startEventId, endedAt } = value
        const { kind, id } = stepOf(start as AnyEvent)!
        const activity = { kind, id, start, ...(runId !== undefined && { runId }), ...(end && { end }) }
        const entry = { activity, startEventId, startedAt: Number(rest), endedAt }
        return void (activities = withLast(activities, activityKey(kind, id), entry))
      }
      case CALL:
        return void (calls = calls.set(value[0], { callId: value[0], messageId: value[1], at: Number(rest) }))
      case CHECKPOINT:
        return void (checkpoints = withLast(checkpoints, value.checkpoint.compactionId, value))
      case MIDDLEWARE:
        return void (middleware = value)
      case REMOVED:
        for (const id of value) removed = removed.set(id, id)
    }
  })
  const { metadata, newestMessageId, revisedAt, removedAt } = head
  const run = head.run && { ...head.run, messages: chainOf(head.run.messages), requests: chainOf(head.run.requests) }
  return {
    messages,
    retracted,
    withdrawn,
    calls,
    activities,
    checkpoints,
    metadata,
    middleware,
    newestMessageId,
    revisedAt,
    run,
    removed,
    removedAt,
  }
}
