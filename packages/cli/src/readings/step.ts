import type { Message, Part, RunOutcome } from '@journal/agent'
import type { AnyEvent } from '@journal/core'

export interface Note {
  readonly title: string
  readonly detail: string
  readonly tone: 'plain' | 'bad' | 'compaction'
}

/** A message that is stored whole. Without an `id` it is known by its event's. */
export type WholeMessage = Pick<Message, 'role' | 'parts'> & {
  readonly id?: string | undefined
  readonly authorName?: string | undefined
  readonly isCut?: boolean
}

/** One thing that an event does to a conversation. With `ifNew`, what came earlier under the same id stands. */
export type Step = { readonly ifNew?: boolean } & (
  | ({ readonly kind: 'message' } & WholeMessage)
  | { readonly kind: 'result'; readonly callId: string; readonly output: unknown; readonly isError: boolean }
  | ({ readonly kind: 'note' } & Note)
  /** The agent event that means the same. */
  | { readonly kind: 'agent'; readonly event: AnyEvent }
  /** Ends the open run, whichever that is. */
  | { readonly kind: 'end'; readonly outcome: RunOutcome; readonly detail: string }
  /** Takes the result off a call. */
  | { readonly kind: 'unanswer'; readonly callId: string }
  /** Takes back the messages and results of the `span` events before this one. */
  | { readonly kind: 'undo'; readonly span: number }
)

/** No steps mean bookkeeping, and `undefined` a shape that the reading does not know. */
export type Steps = Step[] | undefined

export function isText(value: unknown): value is string {
  return typeof value === 'string'
}

export function note(tone: Note['tone'], title: string, ...details: unknown[]): Step {
  return { kind: 'note', tone, title, detail: details.filter((each) => isText(each) && each !== '').join(' · ') }
}

export function message(role: Message['role'], parts: Part[], more?: Omit<WholeMessage, 'role' | 'parts'>): Step[] {
  return parts.length > 0 ? [{ kind: 'message', role, parts, ...more }] : []
}

export function result(callId: unknown, output: unknown, isError: boolean): Steps {
  return isText(callId) ? [{ kind: 'result', callId, output, isError }] : undefined
}

/** Instructions from an application's developer are a system message by another name. */
export function roleOf(name: unknown): Message['role'] | undefined {
  if (name === 'developer') return 'system'
  return name === 'user' || name === 'assistant' || name === 'system' ? name : undefined
}
