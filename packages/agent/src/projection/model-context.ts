import { compactedIn, uncovered } from './checkpoints.js'
import { type Checkpoint, type Conversation, messagesOf } from './conversation.js'
import type { Fields, Message, Part, ToolCallPart } from './message.js'

interface Extras {
  metadata?: Fields
  /** Such as a reasoning signature that the provider wants back. */
  serverOnly?: Fields
}

export type ModelPart = Extras &
  (
    | { type: 'text' | 'reasoning'; text: string }
    | { type: 'content'; content: Fields & { type: string } }
    | { type: 'tool-call'; callId: string; name: string; input: Fields }
    | { type: 'tool-result'; callId: string; name: string; output: unknown; isError: boolean }
  )

export interface ModelMessage {
  /** The id of the message that it comes from; one message can give several. */
  messageId: string
  role: 'system' | 'user' | 'assistant' | 'tool'
  parts: ModelPart[]
}

export interface ModelContext {
  messages: ModelMessage[]
}

const MAX_INPUT_DEPTH = 256
export const NO_RESULT = 'This tool call has no result. It may or may not have run.'
export const CUT_OFF = '[This message was cut off before it was finished.]'

export function modelContextOf(conversation: Conversation): ModelContext {
  return { messages: wellFormed(uncheckedContextOf(conversation)) }
}

/** The model's context before its text is copied and made well formed. */
export function uncheckedContextOf(conversation: Conversation): ModelMessage[] {
  const compacted = compactedIn(conversation)
  return arranged(uncovered(messagesOf(conversation), compacted), compacted.inForce)
}

export function toModelMessages(messages: readonly Message[], summaries: readonly Checkpoint[]): ModelMessage[] {
  return wellFormed(arranged(messages, summaries))
}

/** Summaries come after the leading system messages. */
function arranged(messages: readonly Message[], summaries: readonly Checkpoint[]): ModelMessage[] {
  const callIds = new Set<string>()
  const sent = withReasoningJoined(messages.filter(({ displayOnly }) => !displayOnly))
  const converted: ModelMessage[] = []
  for (const message of sent) for (const step of stepsOf(withCutMarked(message), callIds)) converted.push(step)
  const firstOther = converted.findIndex(({ role }) => role !== 'system')
  const summarised = summaries.flatMap(({ compactionId, summary, serverOnly }): ModelMessage[] => {
    const text = serverOnly?.summary ?? summary
    return text ? [{ messageId: compactionId, role: 'user', parts: [{ type: 'text', text }] }] : []
  })
  return converted.toSpliced(firstOther < 0 ? converted.length : firstOther, 0, ...summarised)
}

/** A call that was cut off speaks for itself, by its missing result. Text does not. */
function withCutMarked(message: Message): Message {
  const { status, parts } = message
  if (status !== 'incomplete') return message
  const last = parts.findLast((part) => part.type !== 'reasoning' && isWorthSending(part))
  if (last?.type !== 'text') return message
  return {
    ...message,
    parts: [...parts.slice(0, parts.lastIndexOf(last) + 1), { type: 'text', text: CUT_OFF, done: true }],
  }
}

/** Reasoning with a message id of its own goes with the answer that follows it, where providers want it back. */
function withReasoningJoined(messages: readonly Message[]): Message[] {
  const joined: Message[] = []
  const carried: Part[] = []
  for (const [index, message] of messages.entries()) {
    const next = messages[index + 1]
    const leadsOn = message.role === 'assistant' && next?.role === 'assistant' && next.runId === message.runId
    if (leadsOn && message.parts.every(({ type }) => type === 'reasoning')) {
      for (const part of message.parts) carried.push(part)
    } else joined.push(carried.length > 0 ? { ...message, parts: [...carried.splice(0), ...message.parts] } : message)
  }
  return joined
}

/** Cuts a message after each run of calls, so that their results can follow at once, as providers require. */
function stepsOf({ id: messageId, role, parts }: Message, callIds: Set<string>): ModelMessage[] {
  const steps: ModelMessage[] = []
  let said: ModelPart[] = []
  let results: ModelPart[] = []
  const endStep = () => {
    // Reasoning that leads to nothing is refused too.
    while (said.at(-1)?.type === 'reasoning') said.pop()
    if (said.length > 0) steps.push({ messageId, role: results.length > 0 ? 'assistant' : role, parts: said })
    if (results.length > 0) steps.push({ messageId, role: 'tool', parts: results })
    said = []
    results = []
  }
  for (const part of parts) {
    if (!isWorthSending(part)) continue
    if (part.type === 'tool-call') {
      const callId = uniqueId(part.callId, callIds)
      said.push({ type: 'tool-call', callId, name: part.name, input: inputOf(part), ...extrasOf(part) })
      results.push(resultOf(part, callId))
    } else {
      if (results.length > 0) endStep()
      const body =
        part.type === 'content' ? { type: part.type, content: part.content } : { type: part.type, text: part.text }
      said.push(Object.assign(body, extrasOf(part)))
    }
  }
  endStep()
  return steps
}

function isWorthSending(part: Part): boolean {
  if (part.type === 'tool-call') return part.done && !part.orphan
  if (part.type === 'content') return part.content.type !== 'text' || saysSomething(part.content.text)
  return saysSomething(part.text) || (part.type === 'reasoning' && part.serverOnly !== undefined)
}

function saysSomething(text: unknown): boolean {
  return typeof text === 'string' && /\S/.test(text)
}

export function uniqueId(callId: string, taken: Set<string>): string {
  let unique = callId
  while (taken.has(unique)) unique += `_${taken.size}`
  taken.add(unique)
  return unique
}

/** Providers take only an object, whatever the model wrote. */
function inputOf({ argsJson }: ToolCallPart): Fields {
  try {
    const input = JSON.parse(argsJson)
    return isToolInput(input) ? input : {}
  } catch {
    return {}
  }
}

export function isToolInput(input: unknown): input is Fields {
  return typeof input === 'object' && input !== null && !Array.isArray(input) && isShallow(input)
}

/** The journal bounds the depth of an event, but not of the JSON in a string. Deeper values overflow the stack. */
function isShallow(value: unknown, levels = MAX_INPUT_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return true
  return levels > 0 && Object.values(value).every((item) => isShallow(item, levels - 1))
}

function resultOf({ name, result }: ToolCallPart, callId: string): ModelPart {
  if (!result) return { type: 'tool-result', callId, name, output: NO_RESULT, isError: true }
  const output = result.serverOnly?.result ?? result.output ?? null
  return { type: 'tool-result', callId, name, output, isError: result.isError, ...extrasOf(result) }
}

function extrasOf({ metadata, serverOnly }: Extras): Extras {
  return { ...(metadata && { metadata }), ...(serverOnly && { serverOnly }) }
}

/** A copy in which half a surrogate pair, anywhere, has become U+FFFD. */
export function wellFormed<Value>(value: Value): Value {
  if (typeof value === 'string') return value.toWellFormed() as Value
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map(wellFormed) as Value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key.toWellFormed(), wellFormed(item)])) as Value
}
