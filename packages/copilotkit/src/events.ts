import type { BaseEvent, RunAgentInput } from '@ag-ui/client'
import type { EventOf, Thread } from '@journal/core'
import * as z from 'zod'

const having = <Value>(field: string) => z.custom<Value>((value: any) => typeof value?.[field] === 'string')

/** The registry of a thread's events. The runner adds it by itself; other readers of a typed journal need it. */
export const copilotkitEvents = {
  AGUI_RUN_OPENED: z.object({ agentId: z.string().optional(), input: having<RunAgentInput>('runId') }),
  /** It is wrapped because AG-UI has a `threadId` of its own. */
  AGUI_EVENT: z.object({ event: having<BaseEvent>('type') }),
  AGUI_RUN_CLOSED: z.object({
    reason: z.enum(['ended', 'stopped', 'failed', 'interrupted']),
    message: z.string().optional(),
  }),
}

export type RunEvent = EventOf<typeof copilotkitEvents>
export type RunThread = Thread<RunEvent>
export type Closed = Extract<RunEvent, { type: 'AGUI_RUN_CLOSED' }>

export const INTERRUPTED: Closed = { type: 'AGUI_RUN_CLOSED', reason: 'interrupted' }

/** The value as a client would get it. Agents pass on dates and class instances, which a journal refuses. */
export function asJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value))
}

/**
 * What a replay needs of a run's input. A client sends the whole conversation, its state and its tools with every run,
 * and `forwardedProps` is where it puts its credentials.
 */
export function storedInput(input: RunAgentInput, known: ReadonlySet<string>): RunAgentInput {
  const { state: _state, forwardedProps: _forwardedProps, messages, ...rest } = input
  return { ...rest, messages: messages.filter(({ id }) => !known.has(id)), tools: [], context: [] }
}
