// The runs that @journal/copilotkit stores, which hold messages and events of the AG-UI protocol.
import type { RunOutcome } from '@journal/agent'
import type { AnyEvent } from '@journal/core'
import { call, listOf, partsOf, reasoning } from './parts.js'
import { isText, message, result, roleOf, type Step, type Steps } from './step.js'

const OUTCOMES = new Map<unknown, RunOutcome>([
  ['ended', 'succeeded'],
  ['stopped', 'cancelled'],
  ['failed', 'failed'],
  ['interrupted', 'interrupted'],
])

export function readRunOpened({ input }: AnyEvent): Steps {
  const started = asAgentEvent('THREAD_RUN_STARTED', { runId: input?.runId })
  return started && [...started, ...readMessages(input.messages)]
}

export function readRunClosed({ reason, message: detail }: AnyEvent): Steps {
  const outcome = OUTCOMES.get(reason)
  return outcome && [{ kind: 'end', outcome, detail }]
}

export function readAgUiEvent(event: any): Steps {
  const { type, messageId, toolCallId: callId, delta: text } = event ?? {}
  switch (type) {
    case 'TEXT_MESSAGE_START':
      return asAgentEvent(type, { messageId, role: roleOf(event.role) ?? 'assistant' })
    case 'TEXT_MESSAGE_CONTENT':
      return asAgentEvent('TEXT_DELTA', { messageId, text })
    case 'REASONING_MESSAGE_CONTENT':
      return asAgentEvent('REASONING_DELTA', { messageId, text })
    case 'TEXT_MESSAGE_END':
    case 'REASONING_MESSAGE_START':
    case 'REASONING_MESSAGE_END':
      return asAgentEvent(type, { messageId })
    case 'TOOL_CALL_START':
      return asAgentEvent(type, { messageId: event.parentMessageId ?? callId, callId, name: event.toolCallName })
    case 'TOOL_CALL_ARGS':
      return asAgentEvent('TOOL_CALL_ARGS_DELTA', { callId, text })
    case 'TOOL_CALL_END':
      return asAgentEvent(type, { callId })
    case 'TOOL_CALL_RESULT':
      return result(callId, event.content, false)
    case 'RUN_STARTED':
      return readMessages(event.input?.messages)
    case 'MESSAGES_SNAPSHOT':
      return readMessages(event.messages)
    case 'RUN_ERROR':
      return [{ kind: 'end', outcome: 'failed', detail: event.message }]
  }
  return isText(type) ? [] : undefined
}

function asAgentEvent(type: string, fields: Record<string, unknown>): Steps {
  return Object.values(fields).every(isText) ? [{ kind: 'agent', event: { type, ...fields } }] : undefined
}

/** Inputs and snapshots repeat what the thread has. */
function readMessages(messages: unknown): Step[] {
  return listOf(messages)
    .flatMap((each) => (isText(each?.id) && readMessage(each)) || [])
    .map((step) => ({ ...step, ifNew: true }))
}

function readMessage({ id, role, content, toolCalls, toolCallId, error }: any): Steps {
  if (role === 'tool') return result(toolCallId, error ?? content, isText(error))
  if (role === 'reasoning') return message('assistant', reasoning(content), { id })
  const calls = listOf(toolCalls).map((each) => call(each?.id, each?.function?.name, each?.function?.arguments))
  return message(roleOf(role) ?? 'assistant', [...partsOf(content), ...calls], { id })
}
