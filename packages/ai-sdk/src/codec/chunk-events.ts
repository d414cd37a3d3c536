// Each chunk is stored as the agent event that means the same. What that event has no field for goes under `uiChunk`.
import type { AnyEvent } from '@journal/core'
import { extended } from '@journal/core/layer'
import { asJson, type Chunk, deltaField, FOR_MODEL } from './chunk.js'
import { privateFields, shownMetadata } from './private-metadata.js'

// A provider's part id may be empty, and a `partId` may not.
const PART = '#'
const CONTENT = new Set(['file', 'reasoning-file', 'source-url', 'source-document', 'custom', 'steering-message'])

export const DENIED = 'The user denied this tool call.'

const MASKED = 'An error occurred.'

/** The same events, with the text of a tool's error kept for the model. It can hold a query, a path or a password. */
export function maskedEventsOfChunk(messageId: string, chunk: Chunk): AnyEvent[] {
  if (chunk.type !== 'tool-output-error' && chunk.type !== 'tool-input-error') return eventsOfChunk(messageId, chunk)
  return eventsOfChunk(messageId, { ...chunk, errorText: MASKED }).map((event) =>
    event.type === 'TOOL_CALL_RESULT' ? { ...event, serverOnly: { result: chunk.errorText } } : event,
  )
}

export function eventsOfChunk(messageId: string, chunk: Chunk): AnyEvent[] {
  if (!deltaField(chunk)) return eventsOf(asJson(chunk)).map((event) => extended(event, { messageId }))
  // With nothing more on them, deltas pack well.
  if (chunk.type === 'tool-input-delta') {
    return [{ type: 'TOOL_CALL_ARGS_DELTA', messageId, callId: chunk.toolCallId, text: chunk.inputTextDelta }]
  }
  const type = chunk.type === 'text-delta' ? 'TEXT_DELTA' : 'REASONING_DELTA'
  return [{ type, messageId, partId: PART + chunk.id, text: chunk.delta }]
}

function eventsOf(uiChunk: Chunk): AnyEvent[] {
  const { type, toolCallId: callId, toolName: name } = uiChunk
  const partId = PART + uiChunk.id
  const failure = (result: string) => ({ type: 'TOOL_CALL_RESULT', callId, result, isError: true, uiChunk })
  switch (type) {
    case 'text-start':
    case 'text-delta':
      return [{ type: 'TEXT_DELTA', partId, text: uiChunk.delta ?? '', uiChunk }]
    case 'text-end':
      return [{ type: 'TEXT_MESSAGE_END', partId, uiChunk }]
    case 'reasoning-start':
      return [{ type: 'REASONING_MESSAGE_START', partId, uiChunk }]
    case 'reasoning-delta':
      return [{ type: 'REASONING_DELTA', partId, text: uiChunk.delta, uiChunk }]
    case 'reasoning-end':
      return [{ type: 'REASONING_MESSAGE_END', partId, uiChunk }]
    case 'tool-input-start':
      return [{ type: 'TOOL_CALL_START', callId, name, uiChunk }]
    case 'tool-input-available': {
      const { input, ...rest } = uiChunk
      return [{ type: 'TOOL_CALL_END', callId, name, argsJson: JSON.stringify(input), uiChunk: rest }]
    }
    case 'tool-input-error':
      return [
        { type: 'TOOL_CALL_END', callId, name, argsJson: JSON.stringify(uiChunk.input) },
        failure(uiChunk.errorText),
      ]
    case 'tool-output-error':
      return [failure(uiChunk.errorText)]
    case 'tool-output-denied':
      return [failure(DENIED)]
  }
  if (type === 'tool-output-available' && !uiChunk.preliminary) {
    const { output, ...rest } = uiChunk
    return [{ type: 'TOOL_CALL_RESULT', callId, result: output, uiChunk: rest }]
  }
  if (uiChunk.messageMetadata !== undefined) {
    return [{ type: 'MESSAGE_UPDATED', uiChunk: shownChunk(uiChunk), ...privateFields(uiChunk.messageMetadata) }]
  }
  const isContent = CONTENT.has(type) || (type.startsWith('data-') && !uiChunk.transient)
  return [
    isContent ? { type: 'CONTENT_ADDED', content: uiChunk, uiChunk: { type } } : { type: 'MESSAGE_UPDATED', uiChunk },
  ]
}

/** The reverse, which also reads merged deltas, and a result that something else has appended for a call. */
export function chunksOfEvent(event: AnyEvent): Chunk[] {
  const { uiChunk } = event
  switch (event.type) {
    case 'TEXT_DELTA':
    case 'REASONING_DELTA': {
      // A trace merges deltas under the last one's metadata.
      if (uiChunk?.type.endsWith('-delta')) return [{ ...uiChunk, delta: event.text }]
      const chunks = uiChunk ? [uiChunk] : []
      const delta = uiChunk?.delta ? event.text.slice(uiChunk.delta.length) : event.text
      const type = event.type === 'TEXT_DELTA' ? 'text-delta' : 'reasoning-delta'
      if (delta && event.partId?.startsWith(PART)) chunks.push({ type, id: event.partId.slice(PART.length), delta })
      return chunks
    }
    case 'TOOL_CALL_ARGS_DELTA':
      return event.text ? [{ type: 'tool-input-delta', toolCallId: event.callId, inputTextDelta: event.text }] : []
    case 'TOOL_CALL_END':
      return uiChunk ? [extended(uiChunk, { input: event.argsJson && JSON.parse(event.argsJson) })] : []
    case 'TOOL_CALL_RESULT': {
      const { callId: toolCallId, result } = event
      const whole = event.serverOnly?.result ?? result
      if (!event.isError) {
        return [
          { type: 'tool-output-available', toolCallId, ...uiChunk, output: result, [FOR_MODEL]: { output: whole } },
        ]
      }
      const failure = uiChunk ?? { type: 'tool-output-error', toolCallId, errorText: textOf(result) }
      return [extended(failure, { [FOR_MODEL]: { errorText: textOf(whole) } })]
    }
    default:
      return uiChunk ? [event.type === 'CONTENT_ADDED' ? event.content : shownChunk(uiChunk)] : []
  }
}

function shownChunk(chunk: Chunk): Chunk {
  const messageMetadata = chunk.messageMetadata && shownMetadata(chunk.messageMetadata)
  return messageMetadata === chunk.messageMetadata ? chunk : { ...chunk, messageMetadata }
}

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value ?? null)
}
