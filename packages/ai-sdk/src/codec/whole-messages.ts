// Messages that did not arrive as chunks: a user's, an imported one, or one written with `@journal/agent`.
import type { AgentEvent, Message, Part, ToolCallPart } from '@journal/agent'
import type { AnyEvent } from '@journal/core'
import { extended } from '@journal/core/layer'
import type { UIMessage } from 'ai'
import { asJson, isToolPart, toolNameOf, type UIPart } from './chunk.js'
import { DENIED, textOf } from './chunk-events.js'
import { privateFields, shownMetadata } from './private-metadata.js'

/**
 * The events that store a finished message, to import a history. A system message is for the model alone.
 * @example
 * await thread.append(messageEvents({ id: 'u1', role: 'user', parts: [{ type: 'text', text: 'Hi' }] }))
 */
export function messageEvents(message: UIMessage): AgentEvent[] {
  const { id: messageId, role, metadata: uiMetadata, parts } = asJson(message)
  const metadata = uiMetadata === undefined ? undefined : { uiMetadata: shownMetadata(uiMetadata) }
  const start = { type: 'TEXT_MESSAGE_START', role, metadata, ...privateFields(uiMetadata) }
  const events =
    role === 'system'
      ? parts.map((content) => ({ type: 'CONTENT_ADDED', role, serverOnly: { content } }))
      : [start, ...parts.flatMap(partEvents), { type: 'TEXT_MESSAGE_END' }]
  return events.map((event) => extended(event, { messageId }) as AgentEvent)
}

/** What the agent events have no field for goes under `metadata.uiPart`. */
function partEvents(part: UIPart): AnyEvent[] {
  if (isToolPart(part)) {
    const { input, output, ...uiPart } = part
    const { toolCallId: callId, state, errorText = DENIED } = part
    const argsJson = JSON.stringify(input)
    const call = { type: 'TOOL_CALL_END', callId, name: toolNameOf(part), argsJson, metadata: { uiPart } }
    const isError = state !== 'output-available'
    const result = { type: 'TOOL_CALL_RESULT', callId, result: isError ? errorText : output, isError }
    return state.startsWith('output-') ? [call, result] : [call]
  }
  if (part.type !== 'text' && part.type !== 'reasoning') return [{ type: 'CONTENT_ADDED', content: part }]
  const { type, text, ...uiPart } = part
  const metadata = Object.keys(uiPart).length > 0 ? { uiPart } : undefined
  if (type === 'text') return [{ type: 'CONTENT_ADDED', content: { type, text }, metadata }]
  return [{ type: 'REASONING_DELTA', text, metadata }, { type: 'REASONING_MESSAGE_END' }]
}

export function uiMessageOf({ id, role, metadata, parts }: Message): UIMessage {
  const uiParts = parts.filter((part) => part.type !== 'tool-call' || !part.orphan).map(uiPartOf)
  const uiMetadata = metadata?.uiMetadata
  if (uiMetadata === undefined) return { id, role, parts: uiParts } as UIMessage
  return { id, role, metadata: shownMetadata(uiMetadata), parts: uiParts } as UIMessage
}

function uiPartOf(part: Part): UIPart {
  if (part.type === 'content') return part.content
  const uiPart = part.metadata?.uiPart as UIPart | undefined
  if (part.type !== 'tool-call') return { type: part.type, text: part.text, ...uiPart }
  const { result } = part
  const output = result?.serverOnly?.result ?? result?.output
  const state = result ? (result.isError ? 'output-error' : 'output-available') : 'input-available'
  return asJson({
    ...(uiPart ?? {
      type: `tool-${part.name}`,
      toolCallId: part.callId,
      state: part.done ? state : 'input-streaming',
      errorText: result?.isError ? textOf(output) : undefined,
    }),
    input: inputOf(part),
    output: result?.isError === false ? output : undefined,
  })
}

function inputOf({ argsJson }: ToolCallPart): unknown {
  try {
    return JSON.parse(argsJson)
  } catch {
    return undefined
  }
}
