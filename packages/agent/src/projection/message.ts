export type Fields = Readonly<Record<string, unknown>>

interface Extras {
  readonly metadata?: Fields
  /** Absent from a transcript. */
  readonly serverOnly?: Fields
}

export interface TextPart extends Extras {
  readonly type: 'text' | 'reasoning'
  readonly text: string
  readonly partId?: string
  /** False while more may come. */
  readonly done: boolean
  /** True if only the model sees it. */
  readonly hidden?: boolean
}

export interface ContentPart extends Extras {
  readonly type: 'content'
  readonly content: Fields & { readonly type: string }
  readonly done: true
  readonly hidden?: boolean
}

export interface ToolResult extends Extras {
  readonly output?: unknown
  readonly isError: boolean
}

/** A call together with its result, wherever in the journal that came. */
export interface ToolCallPart extends Extras {
  readonly type: 'tool-call'
  readonly callId: string
  readonly name: string
  readonly callType?: string
  readonly argsJson: string
  /** Whether the arguments are complete. */
  readonly done: boolean
  readonly result?: ToolResult
  /** True for a result whose call is not in the journal. The model never sees it. */
  readonly orphan?: boolean
}

export type Part = TextPart | ContentPart | ToolCallPart

export interface Message extends Extras {
  readonly id: string
  readonly role: 'system' | 'user' | 'assistant'
  /** `'incomplete'` if its run ended badly in the middle of it. */
  readonly status: 'streaming' | 'complete' | 'incomplete'
  readonly parts: readonly Part[]
  /** Epoch milliseconds. */
  readonly createdAt: number
  /** The run that wrote it, for an assistant's message. */
  readonly runId?: string
  readonly authorName?: string
  readonly source?: string
  readonly displayOnly?: boolean
}

/** Merges an event's `metadata` and `serverOnly` into a message or part. */
export function withExtras<Target extends Extras>(target: Target, { metadata, serverOnly }: Extras): Target {
  if (!metadata && !serverOnly) return target
  return {
    ...target,
    ...(metadata && { metadata: { ...target.metadata, ...metadata } }),
    ...(serverOnly && { serverOnly: { ...target.serverOnly, ...serverOnly } }),
  }
}
