/** Under this key, which JSON leaves out, a chunk has the values that the model gets in place of its own. */
export const FOR_MODEL = Symbol('for the model')

/** Marks a chunk that only shows a user how an answer ended. The model does not get it. */
export const FOR_DISPLAY = Symbol('for display')

/** A `UIMessageChunk` of any version of the SDK. Kinds and fields that this package does not know pass through it. */
export interface Chunk {
  type: string
  [FOR_MODEL]?: { output: unknown } | { errorText: string }
  [FOR_DISPLAY]?: true
  [field: string]: any
}

export type Reader = 'browser' | 'model'

/** A part of a `UIMessage`, as open as a chunk. */
export type UIPart = Chunk

export function isToolPart({ type }: UIPart): boolean {
  return type === 'dynamic-tool' || type.startsWith('tool-')
}

export function toolNameOf({ type, toolName }: UIPart): string {
  return type === 'dynamic-tool' ? toolName : type.slice('tool-'.length)
}

/** It takes a browser's parts unchecked. */
export function textIn(parts: readonly any[]): string {
  return parts.map((part) => (part?.type === 'text' && typeof part.text === 'string' ? part.text : '')).join('')
}

/** The field that holds a chunk's text, if it adds text and does nothing else. */
export function deltaField(chunk: Chunk): 'delta' | 'inputTextDelta' | undefined {
  if (chunk.type === 'tool-input-delta') return 'inputTextDelta'
  const isDelta = chunk.type === 'text-delta' || chunk.type === 'reasoning-delta'
  return isDelta && chunk.providerMetadata === undefined ? 'delta' : undefined
}

/** Names the part that a chunk of this type adds to. */
export function targetOf(chunk: Chunk, type = chunk.type): string {
  return `${type} ${chunk.id ?? chunk.toolCallId}`
}

/** What the wire would make of a value: a tool may return a `Date`, say. */
export function asJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value))
}
