import type { BaseEvent, EventOf, Thread } from '@journal/core'
import * as z from 'zod'
import { activityEvents } from './activity-events.js'
import { event, id, record } from './fields.js'
import { messageEvents } from './message-events.js'

/**
 * The registry of every agent event. Spread it into your own to add types. Any event may carry `metadata` and
 * `serverOnly`, which end up on its message or part.
 *
 * | Family | Types | Main fields |
 * | --- | --- | --- |
 * | Header | `THREAD_CREATED`, `THREAD_UPDATED` | `metadata` |
 * | Text | `TEXT_MESSAGE_START`, `TEXT_DELTA`, `TEXT_MESSAGE_END` | `messageId`, `role`, `text`, `partId?` |
 * | Reasoning | `REASONING_MESSAGE_START`, `REASONING_DELTA`, `REASONING_MESSAGE_END` | The same |
 * | Whole parts | `CONTENT_ADDED`, which `textMessage` builds | `messageId`, `role`, `content` |
 * | Edits | `MESSAGE_UPDATED`, `MESSAGES_RETRACTED` | `messageId`, `metadata`; `messageIds` |
 * | Tools | `TOOL_CALL_START`, `_ARGS_DELTA`, `_ARGS`, `_END`, `_RESULT` | `callId`, `messageId`, `name`, `argsJson`, `result`, `isError` |
 * | Runs | `THREAD_RUN_STARTED`, `THREAD_RUN_COMPLETED` | `runId`, `outcome` |
 * | Turns | `MESSAGE_TURN_STARTED`, `_FINISHED`, `_ERROR` | `messageTurnId`, `usage` |
 * | Model calls | `AGENT_TURN_STARTED`, `_FINISHED` | `iteration`, `usage` |
 * | Background tasks | `BACKGROUND_TASK_STARTED`, `_COMPLETED`, `_CANCELLED`, `_FAULTED` | `taskId`, `name` |
 * | Sub-agents | `SUBAGENT_INVOCATION_STARTED`, `_COMPLETED`, `_FAILED`, `_CANCELLED` | `invocationId`, `agentName`, `childThreadId` |
 * | Requests | `PERMISSION_REQUEST`, `CONTINUATION_REQUEST`, `CLARIFICATION_REQUEST` | `requestId` |
 * | Responses | `PERMISSION_RESPONSE` and the like, `REQUEST_TERMINATED` | `requestId` |
 * | Middleware | `THREAD_MIDDLEWARE_STATE_COMMITTED` | `serverOnly.state` |
 * | Compaction | `COMPACTION`, `THREAD_HISTORY_COMPACTION_CHECKPOINT` | `compactionId` |
 * @example
 * import { agentEvents } from '@journal/agent'
 * import { z } from 'zod'
 * const checked = new Journal(memoryStore(), { events: { ...agentEvents, RATING: z.object({ stars: z.number() }) } })
 */
export const agentEvents = Object.freeze({
  ...messageEvents,
  ...activityEvents,
  /** One call of the model. */
  AGENT_TURN_STARTED: event({ iteration: z.number() }),
  AGENT_TURN_FINISHED: event({ iteration: z.number(), usage: record.optional(), finishReason: z.string().optional() }),
  /** Replaces the state before it. */
  THREAD_MIDDLEWARE_STATE_COMMITTED: event({ serverOnly: z.looseObject({ state: record }) }),
  THREAD_HISTORY_COMPACTION_CHECKPOINT: event({
    compactionId: id,
    mode: z.enum(['soft', 'hard']),
    /** Empty once the messages themselves are gone. */
    compactedMessageIds: z.array(id),
    /** Messages of which it covers only the start, up to and including this call. */
    compactedStarts: z.array(z.object({ messageId: id, callId: id })).optional(),
    compactedCount: z.number(),
    /** Earlier compactions whose summaries this one takes in. */
    supersedes: z.array(id),
    compactedAt: z.number(),
    summary: z.string().optional(),
    serverOnly: z.looseObject({ summary: z.string().optional() }).optional(),
  }),
})

export type AgentEvent = EventOf<typeof agentEvents>
export type AgentEventOf<Type extends AgentEvent['type']> = Extract<AgentEvent, { type: Type }>

/** A thread of any registry, or of none. */
export type AnyThread = Thread<any>

/** The thread with the agent events added to those that it knows. */
export function agentThread<Event extends BaseEvent>(thread: Thread<Event>): Thread<Event | AgentEvent> {
  return thread.withEvents(agentEvents)
}
