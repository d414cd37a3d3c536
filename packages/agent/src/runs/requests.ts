import {
  type Committed,
  EventIdConflictError,
  InvalidArgumentError,
  InvalidEventError,
  JournalClosedError,
  MarkConflictError,
  ThreadCursorConflictError,
  ThreadJournalReplacedError,
} from '@journal/core'
import { checkOptions, retrying } from '@journal/core/layer'
import { type AgentEvent, type AnyThread, agentThread } from '../events/agent-events.js'
import { type Activity, activityKey, stepOf } from '../projection/activities.js'
import type { Conversation } from '../projection/conversation.js'
import { conversationAfter } from '../projection/conversation-after.js'
import { type Loaded, load, loadPage } from '../snapshot/conversation-view.js'
import { fencedBy, NO_RUN, readLease } from './lease.js'

export type ResponseEvent = Extract<AgentEvent, { type: `${string}_RESPONSE` | 'REQUEST_TERMINATED' }>

export type ResponseResult =
  { accepted: true; event: Committed<ResponseEvent> } | { accepted: false; reason: 'not-found' | 'already-resolved' }

const ALREADY_RESOLVED = { accepted: false, reason: 'already-resolved' } as const
const RECENT_MESSAGES = 8

/**
 * Answers or terminates a pending request. Of any number of calls, from any processes, exactly one is accepted. A
 * response that is appended directly skips that check. To let a request expire, pass a `REQUEST_TERMINATED`.
 * @throws `INVALID_EVENT` if the event is not the kind of response that the request takes.
 * @example
 * import { respond } from '@journal/agent'
 * await thread.append([{ type: 'PERMISSION_REQUEST', requestId: 'r1', functionName: 'deploy' }])
 * const { accepted } = await respond(thread, { type: 'PERMISSION_RESPONSE', requestId: 'r1', approved: true })
 */
export async function respond(thread: AnyThread, response: ResponseEvent): Promise<ResponseResult> {
  const step = response && stepOf(response)
  if (step?.kind !== 'request' || step.starts) throw new InvalidEventError('response.type', 'it must be a response.')
  return untilUndisturbed(async () => {
    // Cancelling a run ends its requests, so the answer may go in only while the same run is active.
    const earlier = await loadRequest(thread, step.key)
    const { head, lease } = await readLease(thread)
    const range = { after: earlier.cursor, through: head }
    const { state, cursor } = await agentThread(thread).project(following(step.key), earlier.conversation, range)
    const request = state.activities.get(step.key)
    if (!request) return { accepted: false, reason: 'not-found' }
    if (request.activity.end) return ALREADY_RESOLVED
    const fitting = request.activity.start.type.replace(/_REQUEST$/, '_RESPONSE')
    if (response.type !== fitting && response.type !== 'REQUEST_TERMINATED') {
      throw new InvalidEventError('response.type', `this request takes a ${fitting}.`)
    }
    try {
      // Every answer to this request has this id, so the journal lets only one in.
      const answer = { ...response, eventId: `response:${request.startEventId}` }
      const conditions = { notReplacedSince: cursor, requireMarks: lease ? fencedBy(lease) : NO_RUN }
      const { events, duplicates } = await agentThread(thread).append([answer], conditions)
      return duplicates === 0 ? { accepted: true, event: events[0] } : ALREADY_RESOLVED
    } catch (error) {
      if (error instanceof EventIdConflictError) return ALREADY_RESOLVED
      throw error
    }
  })
}

/**
 * Resolves with the fields of what ended a committed request: its response, or a `REQUEST_TERMINATED`.
 * @throws `INVALID_ARGUMENT` if the request is not committed. Publish it and flush first.
 * @example
 * import { respond, waitForResponse } from '@journal/agent'
 * await thread.append([{ type: 'CLARIFICATION_REQUEST', requestId: 'r1', question: 'Which city?' }])
 * const waiting = waitForResponse(thread, 'r1')
 * await respond(thread, { type: 'CLARIFICATION_RESPONSE', requestId: 'r1', answer: 'Oslo' }) // in any process
 * console.log(await waiting)
 */
export async function waitForResponse(
  thread: AnyThread,
  requestId: string,
  options?: { signal?: AbortSignal | undefined },
): Promise<ResponseEvent> {
  const { signal } = checkOptions(options, ['signal'])
  const key = activityKey('request', requestId)
  return untilUndisturbed(async () => {
    let { conversation, cursor } = await loadRequest(thread, key, signal)
    const endOf = () => conversation.activities.get(key)?.activity.end as (Activity['end'] & ResponseEvent) | undefined
    if (!conversation.activities.get(key)) {
      throw new InvalidArgumentError('The thread has no such request. Publish it and flush before you wait.')
    }
    if (endOf()) return endOf()!
    for await (const { events } of agentThread(thread).observe({ after: cursor, signal })) {
      conversation = events.reduce(following(key), conversation)
      if (endOf()) return endOf()!
    }
    throw new JournalClosedError()
  })
}

/** Enough of a conversation to tell of one request. One that a last stretch has is the latest with its id. */
async function loadRequest(thread: AnyThread, key: string, signal?: AbortSignal): Promise<Loaded> {
  const page = await loadPage(thread, { last: RECENT_MESSAGES, signal })
  return page.more && !page.conversation.activities.get(key) ? load(thread, { signal }) : page
}

/** A request depends only on its own events and those of runs, so a stretch can fold them too. */
function following(key: string) {
  return (conversation: Conversation, event: Committed): Conversation => {
    const step = stepOf(event)
    return step?.key === key || step?.kind === 'run' ? conversationAfter(conversation, event) : conversation
  }
}

/** Starts again when the thread was replaced or rewound, or a run began or ended, under it. */
function untilUndisturbed<T>(work: () => Promise<T>): Promise<T> {
  return retrying([ThreadJournalReplacedError, ThreadCursorConflictError, MarkConflictError], work)
}
