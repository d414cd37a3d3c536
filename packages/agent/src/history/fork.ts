import {
  type AnyEvent,
  type Cursor,
  InvalidArgumentError,
  type JsonObject,
  ThreadAppendConflictError,
} from '@journal/core'
import { checkOptions } from '@journal/core/layer'
import { type AnyThread, agentThread } from '../events/agent-events.js'
import { abandonment } from '../projection/activities.js'
import type { Conversation, MessageEntry } from '../projection/conversation.js'
import { freshDecisions } from '../projection/decisions.js'
import { shownMessage } from '../projection/transcript.js'
import { staysIn } from '../projection/versions.js'
import { load } from '../snapshot/conversation-view.js'
import { copyEvents, eachOf, prepareCopy, type Selector } from './copy.js'
import { KeptMessages } from './kept-messages.js'
import { indexOfMessage } from './selection.js'

export interface ForkOptions {
  /** Copy the events up to and including this cursor. Default: the head. */
  cursor?: Cursor | undefined
  /** Or copy the messages up to and including this one, with all their results. */
  messageId?: string | undefined
  /** Merged over the source's metadata. */
  metadata?: JsonObject | undefined
  signal?: AbortSignal | undefined
}

/** Kept in the fork's descriptor as `metadata.forkedFrom`. */
export interface Lineage {
  sessionId: string
  threadId: string
  cursor: Cursor
  messageId?: string
}

const UNUSED = { generation: 1, sequenceNumber: 0 }

/**
 * Copies the start of `source` into the unused thread `target`, in one step, and records `metadata.forkedFrom`. Runs,
 * requests and tasks that were open at that point are closed in the copy, so that no work is done twice. A chat's
 * messages keep their versions, and a tool whose approval has not taken effect asks again. Repeating the call changes
 * nothing and gives `created: false`.
 * @throws `APPEND_CONFLICT` if the target has other content.
 * @throws `INVALID_ARGUMENT` if the source or the message does not exist.
 * @example
 * import { fork } from '@journal/agent'
 * await fork(thread, journal.thread({ sessionId: 's1', threadId: 'retry' }), { messageId: 'u1' })
 */
export async function fork(
  source: AnyThread,
  target: AnyThread,
  given?: ForkOptions,
): Promise<{ created: boolean; forkedFrom: Lineage }> {
  const options = checkOptions(given, ['cursor', 'messageId', 'metadata', 'signal'])
  const { messageId, signal } = options
  if (options.cursor && messageId !== undefined)
    throw new InvalidArgumentError('Fork at a cursor or a message, not both.')
  const earlier = await earlierFork(source, target, options)
  if (earlier) return { created: false, forkedFrom: earlier }

  const descriptor = await source.describe()
  if (!descriptor) throw new InvalidArgumentError('The thread to fork does not exist.')
  const { conversation, cursor: end } = await load(source, { through: options.cursor ?? descriptor.head, signal })
  const entries = [...conversation.messages.values()]
  const count =
    messageId === undefined
      ? entries.length
      : indexOfMessage(
          entries.map(({ message }) => message),
          messageId,
        ) + 1
  const included = new Set(entries.slice(0, count).map(({ message }) => message.id))
  const kept = new KeptMessages(conversation, (id) => included.has(id))
  const last = (entries[count]?.firstAt ?? end.sequenceNumber + 1) - 1

  // Work that was under way belongs to the source: left open here, it could be done twice. It is closed, or left out if
  // it began only after the message.
  const lastSaid = messageId === undefined ? last : entries[count - 1]!.changedAt
  const open = [...conversation.activities.values()].filter(
    ({ startedAt, endedAt = Infinity }) => startedAt <= last && endedAt > last,
  )
  const leftOut = new Set(open.map(({ startedAt }) => startedAt).filter((startedAt) => startedAt > lastSaid))
  const closings = open
    .filter(({ startedAt }) => !leftOut.has(startedAt))
    .map(({ activity }) => abandonment(activity, 'The thread was forked here.'))
    .reverse()
  // A decision that has yet to take effect is left out, so that one approval cannot run a tool in both threads.
  const undecided = decisionsToCome(conversation, entries.slice(0, count))

  const select: Selector = (event, id) => {
    const { type, removed, uiChunk, threadSequenceNumber: at } = event
    if (uiChunk?.type === 'tool-approval-response' && undecided.has(uiChunk.approvalId)) return false
    if (id !== undefined) return kept.includes(event, id)
    if (type === 'MESSAGES_RETRACTED') return removed || kept.retractionAt(at)
    return at <= last && !leftOut.has(at) && type !== 'THREAD_CREATED' && type !== 'THREAD_UPDATED'
  }
  const { sessionId, threadId } = source
  const forkedFrom = {
    sessionId,
    threadId,
    cursor: { ...end, sequenceNumber: last },
    ...(messageId !== undefined && { messageId }),
  }
  const created = { type: 'THREAD_CREATED', metadata: { ...descriptor.metadata, ...options.metadata, forkedFrom } }

  try {
    const events = eachOf<AnyEvent>([[created]], copyEvents(source, end, select), [closings])
    await agentThread(target).replace(events, { expected: UNUSED, keepTimes: true, signal })
    prepareCopy(target)
    return { created: true, forkedFrom }
  } catch (error) {
    const rival = error instanceof ThreadAppendConflictError && (await earlierFork(source, target, options))
    if (rival) return { created: false, forkedFrom: rival }
    throw error
  }
}

/** Those of the last message, and of the other versions, any of which a chat can bring back. */
function decisionsToCome(conversation: Conversation, included: MessageEntry[]): Set<string> {
  const latest = new Map(staysIn(conversation).map((stay) => [stay.entry.message.id, stay]))
  const away = [...latest.values()].flatMap(({ entry, at }) => (at === Infinity ? [] : entry))
  const last = included.findLast(({ message }) => shownMessage(message))
  return new Set([last, ...away].flatMap((entry) => [...freshDecisions(entry)]))
}

async function earlierFork(source: AnyThread, target: AnyThread, { cursor, messageId }: ForkOptions) {
  const lineage = (await target.describe())?.metadata.forkedFrom as Lineage | undefined
  const isSame =
    lineage?.sessionId === source.sessionId &&
    lineage.threadId === source.threadId &&
    lineage.messageId === messageId &&
    (!cursor ||
      (cursor.generation === lineage.cursor.generation && cursor.sequenceNumber === lineage.cursor.sequenceNumber))
  return isSame ? lineage : undefined
}
