import * as z from 'zod'
import { event, id, json, record } from './fields.js'

const text = z.string().optional()
const failure = { errorType: text, errorMessage: text }
const task = { taskId: id }
const invocation = { invocationId: id }
const request = { requestId: id, sourceName: text }
const turn = { messageTurnId: id }

const RUN_OUTCOMES = ['succeeded', 'failed', 'cancelled', 'interrupted'] as const
export type RunOutcome = (typeof RUN_OUTCOMES)[number]

/** Events of things that start and later end. */
export const activityEvents = {
  THREAD_RUN_STARTED: event({ runId: id, agentId: text, startedAt: z.number() }),
  THREAD_RUN_COMPLETED: event({ runId: id, outcome: z.enum(RUN_OUTCOMES), completedAt: z.number(), ...failure }),

  MESSAGE_TURN_STARTED: event({ ...turn, agentId: text, agentName: text }),
  MESSAGE_TURN_FINISHED: event({ ...turn, usage: record.optional(), terminationReason: text }),
  MESSAGE_TURN_ERROR: event({ ...turn, ...failure }),

  BACKGROUND_TASK_STARTED: event({ ...task, name: id, sourceKind: text, sourceId: text, input: json.optional() }),
  BACKGROUND_TASK_COMPLETED: event({ ...task, summary: text, result: json.optional() }),
  BACKGROUND_TASK_CANCELLED: event({ ...task, reason: text }),
  BACKGROUND_TASK_FAULTED: event({ ...task, ...failure }),

  SUBAGENT_INVOCATION_STARTED: event({
    ...invocation,
    agentName: id,
    parentToolCallId: text,
    childSessionId: text,
    childThreadId: text,
  }),
  SUBAGENT_INVOCATION_COMPLETED: event({ ...invocation, result: json.optional() }),
  SUBAGENT_INVOCATION_FAILED: event({ ...invocation, ...failure }),
  SUBAGENT_INVOCATION_CANCELLED: event({ ...invocation, reason: text }),

  PERMISSION_REQUEST: event({
    ...request,
    functionName: id,
    callId: text,
    description: text,
    arguments: json.optional(),
  }),
  PERMISSION_RESPONSE: event({ ...request, approved: z.boolean(), reason: text, choice: text }),
  CONTINUATION_REQUEST: event({ ...request, currentIteration: z.number(), maxIterations: z.number() }),
  CONTINUATION_RESPONSE: event({ ...request, approved: z.boolean(), extensionAmount: z.number().optional() }),
  CLARIFICATION_REQUEST: event({ ...request, question: z.string(), options: z.array(z.string()).optional() }),
  CLARIFICATION_RESPONSE: event({ ...request, answer: z.string() }),
  /** Ends any kind of request without an answer. */
  REQUEST_TERMINATED: event({ ...request, reason: z.enum(['expired', 'cancelled', 'abandoned']) }),

  COMPACTION: event({ compactionId: id, status: z.enum(['started', 'skipped', 'failed', 'completed']), reason: text }),
}
