// The SDK's assembler takes a stream and several promises a chunk, which a load cannot afford for each message. This
// builds the usual answer at once. It gives up at any chunk or field that is rare or new.
import { extended, isPlainObject } from '@journal/core/layer'
import type { UIMessage } from 'ai'
import type { Chunk, UIPart } from './chunk.js'
import { IS_VERSION_7 } from './sdk-version.js'

const CALL = ['toolCallId', 'providerExecuted', 'providerMetadata', 'dynamic', 'toolMetadata']
const COPIED_TO_CALL = ['toolMetadata', 'output', 'errorText', 'providerExecuted']
const TEXT = ['id', 'providerMetadata']

const FIELDS = new Map(
  Object.entries({
    start: ['messageId', 'messageMetadata'],
    finish: ['finishReason', 'messageMetadata'],
    'message-metadata': ['messageMetadata'],
    'start-step': [],
    'finish-step': [],
    'text-start': TEXT,
    'text-delta': [...TEXT, 'delta'],
    'text-end': IS_VERSION_7 ? [...TEXT, 'citations'] : TEXT,
    'reasoning-start': TEXT,
    'reasoning-delta': [...TEXT, 'delta'],
    'reasoning-end': TEXT,
    ...(IS_VERSION_7 && { custom: ['kind', 'providerMetadata'] }),
    file: ['mediaType', 'url', 'providerMetadata'],
    'source-url': ['sourceId', 'url', 'title', 'providerMetadata'],
    'source-document': ['sourceId', 'mediaType', 'title', 'filename', 'providerMetadata'],
    'tool-input-start': [...CALL, 'toolName', 'title'],
    'tool-input-available': [...CALL, 'toolName', 'title', 'input'],
    'tool-input-error': [...CALL, 'toolName', 'title', 'input', 'errorText'],
    'tool-output-available': [...CALL, 'output'],
    'tool-output-error': [...CALL, 'errorText'],
    'tool-output-denied': ['toolCallId'],
    'tool-approval-request': ['toolCallId', 'approvalId', 'signature'],
    'tool-approval-response': ['approvalId', 'approved', 'reason'],
  }).map(([type, fields]) => [type, new Set<string>([...fields, 'type'])]),
)

function isPlain(chunk: Chunk): boolean {
  const fields = FIELDS.get(chunk.type)
  if (!fields) return chunk.type.startsWith('data-')
  for (const field in chunk) {
    if (!fields.has(field) || (chunk[field] === null && field !== 'input' && field !== 'output')) return false
  }
  return true
}

/** Gives what the SDK would, as JSON, or `undefined`. */
export function assemblePlain(chunks: readonly Chunk[]): UIMessage | undefined {
  const draft = new Draft()
  for (const chunk of chunks) if (!isPlain(chunk) || !draft.take(chunk)) return undefined
  const { id, metadata, parts } = draft
  if (id === undefined) return undefined
  return (
    metadata === undefined ? { id, role: 'assistant', parts } : { id, metadata, role: 'assistant', parts }
  ) as UIMessage
}

class Draft {
  id: string | undefined
  metadata: object | undefined
  readonly parts: UIPart[] = []
  /** The parts that later chunks can change, by kind and id. */
  readonly #open = new Map<string, UIPart>()
  #openTexts = 0
  #openCalls = 0
  #stepStart = 0

  take(chunk: Chunk): boolean {
    const { type } = chunk
    switch (type) {
      case 'start':
        this.id = chunk.messageId ?? this.id
        return this.#takeMetadata(chunk)
      case 'finish':
      case 'message-metadata':
        return this.#takeMetadata(chunk)
      case 'start-step':
        this.#stepStart = this.parts.push({ type: 'step-start' })
        return this.#openCalls === 0
      case 'finish-step':
        return this.#openTexts === 0
      case 'custom':
      case 'file':
      case 'source-url':
      case 'source-document':
        this.parts.push(chunk)
        return true
    }
    if (type.startsWith('data-')) return this.#takeData(chunk)
    if (type.startsWith('tool-input')) return this.#takeInput(chunk)
    return type.startsWith('tool-') ? this.#takeOutcome(chunk) : this.#takeText(chunk)
  }

  #takeMetadata({ messageMetadata: more }: Chunk): boolean {
    if (isPlainObject(more)) this.metadata = merged(this.metadata, more)
    return more === undefined || isPlainObject(more)
  }

  #takeText({ type, id, delta, providerMetadata, citations }: Chunk): boolean {
    const kind = type.startsWith('text') ? 'text' : 'reasoning'
    const key = `${kind} ${id}`
    let part = this.#open.get(key)
    if (type.endsWith('start') === (part !== undefined)) return false
    if (!part) {
      part =
        kind === 'text'
          ? { type: kind, text: '', state: 'streaming' }
          : { type: kind, id, text: '', state: 'streaming' }
      this.#add(key, part)
      this.#openTexts++
    } else if (type.endsWith('delta')) part.text += delta
    else {
      part.state = 'done'
      if (citations !== undefined) part.citations = citations
      this.#open.delete(key)
      this.#openTexts--
    }
    if (providerMetadata !== undefined) part.providerMetadata = providerMetadata
    return true
  }

  #takeData(chunk: Chunk): boolean {
    if (chunk.transient) return true
    const key = `${chunk.type} ${JSON.stringify(chunk.id)}`
    const known = typeof chunk.id === 'string' ? this.#open.get(key) : undefined
    if (known) known.data = chunk.data
    else this.#add(key, { ...chunk })
    return chunk.data !== undefined && (chunk.id === undefined || typeof chunk.id === 'string')
  }

  #takeInput(chunk: Chunk): boolean {
    const { type, toolCallId, toolName, providerMetadata } = chunk
    const isError = type === 'tool-input-error'
    let part = this.#open.get(`call ${toolCallId}`)
    // Some providers number their calls anew in each step.
    if (part && this.parts.lastIndexOf(part) < this.#stepStart) part = undefined
    const isDynamic = isError && part ? part.type === 'dynamic-tool' : chunk.dynamic
    const named: UIPart = isDynamic ? { type: 'dynamic-tool', toolName } : { type: `tool-${toolName}` }
    if (part && (part.state !== 'input-streaming' || part.type !== named.type || part.toolName !== named.toolName))
      return false
    if (part) this.#openCalls--
    else this.#add(`call ${toolCallId}`, (part = extended(named, { toolCallId })))
    part.state = isError ? 'output-error' : type === 'tool-input-start' ? 'input-streaming' : 'input-available'
    if (type === 'tool-input-start') this.#openCalls++
    if (providerMetadata !== undefined)
      part[isError ? 'resultProviderMetadata' : 'callProviderMetadata'] = providerMetadata
    if (!isError) copyFields(part, chunk, ['title'])
    if (chunk.input !== undefined) part[isError && !isDynamic && !IS_VERSION_7 ? 'rawInput' : 'input'] = chunk.input
    copyFields(part, chunk, COPIED_TO_CALL)
    return true
  }

  #takeOutcome(chunk: Chunk): boolean {
    const { type, toolCallId, approvalId, providerMetadata } = chunk
    const part = this.#open.get(type === 'tool-approval-response' ? `approval ${approvalId}` : `call ${toolCallId}`)
    // The SDK reports bad input twice, the second time as an output.
    const failsAgain = type === 'tool-output-error' && part?.state === 'output-error'
    if (!part || part.state === 'input-streaming' || (part.state.startsWith('output-') && !failsAgain)) return false
    if (type === 'tool-approval-request') {
      if (part.approval || this.#open.has(`approval ${approvalId}`)) return false
      part.state = 'approval-requested'
      part.approval = copyFields({ id: approvalId }, chunk, ['signature'])
      this.#open.set(`approval ${approvalId}`, part)
    } else if (type === 'tool-approval-response') {
      part.state = 'approval-responded'
      copyFields(part.approval, chunk, ['approved', 'reason'])
    } else {
      part.state = type.slice('tool-'.length)
      if (providerMetadata !== undefined) part.resultProviderMetadata = providerMetadata
    }
    copyFields(part, chunk, COPIED_TO_CALL)
    return true
  }

  #add(key: string, part: UIPart): void {
    this.parts.push(part)
    this.#open.set(key, part)
  }
}

const NOT_MERGED = new Set(['__proto__', 'constructor', 'prototype'])

function merged(known: any, more: any): any {
  if (!isPlainObject(known) || !isPlainObject(more)) return more
  const result = { ...known }
  for (const key of Object.keys(more)) if (!NOT_MERGED.has(key)) result[key] = merged(known[key], more[key])
  return result
}

function copyFields(target: Record<string, unknown>, chunk: Chunk, fields: readonly string[]) {
  for (const field of fields) if (chunk[field] !== undefined) target[field] = chunk[field]
  return target
}
