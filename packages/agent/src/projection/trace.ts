// A message that was recorded from a UI stream has events with a `uiChunk`. Its trace is what those events say, with
// deltas merged, so that the stream can be made again without them. Saved, it refers to the parts for their content.
import type { AnyEvent } from '@journal/core'
import { equalJson, extended } from '@journal/core/layer'
import { isTransient, withStep } from './joined-steps.js'
import type { Part } from './message.js'
import { newestSteps } from './superseded.js'
import { type Chain, chainOf, itemsOf } from './table.js'

/** A bare chunk; some text of a part, by the part's index and a length; or an event, with the part that has its content. */
export type SavedStep = AnyEvent | [part: number, length: number] | [event: AnyEvent, part?: number, length?: number]

/** A saved trace is expanded only when it is needed. */
export type Trace =
  | { readonly steps: Chain<AnyEvent>; readonly saved?: undefined }
  | { readonly saved: readonly SavedStep[]; readonly parts: readonly Part[] }

const BARE = 'MESSAGE_UPDATED'

/** The events of a trace, oldest first, with only the fields that bear on the stream. */
export function stepsIn(trace: Trace): AnyEvent[] {
  if (!trace.saved) return effectiveSteps(itemsOf(trace.steps))
  const offsets: number[] = []
  const textOf = (index: number, length: number) => {
    const start = offsets[index] ?? 0
    return (trace.parts[index] as { text: string }).text.slice(start, (offsets[index] = start + length))
  }
  return trace.saved.map((step): AnyEvent => {
    if (!Array.isArray(step)) return { type: BARE, uiChunk: step }
    const [event, index, length] = step
    if (typeof event === 'number') return plainDelta(trace.parts[event]!, textOf(event, index!))
    if (index === undefined) return event
    return extended(
      event,
      length === undefined ? contentOf(event, trace.parts[index]!) : { text: textOf(index, length) },
    )
  })
}

function effectiveSteps(all: AnyEvent[]): AnyEvent[] {
  const newest = newestSteps(all)
  // What was superseded may have stood between steps that join.
  return newest.length < all.length ? itemsOf(newest.reduce(withStep, undefined)) : all
}

function plainDelta(part: Part, text: string): AnyEvent {
  const { type, partId } = part as { type: string; partId?: string }
  return { type: type === 'text' ? 'TEXT_DELTA' : 'REASONING_DELTA', partId, text }
}

/** What a part holds of an event's content. */
function contentOf({ type }: AnyEvent, part: Part): Record<string, unknown> {
  if (part.type !== 'tool-call') return part.type === 'content' ? { content: part.content } : {}
  if (type === 'TOOL_CALL_END') return { argsJson: part.argsJson }
  return type === 'TOOL_CALL_RESULT' ? { result: part.result?.output, serverOnly: part.result?.serverOnly } : {}
}

export function saveTrace(trace: Trace, parts: readonly Part[]): readonly SavedStep[] {
  if (trace.saved) return trace.saved
  const offsets: number[] = []
  // The parts that a step may refer to, in order. One that has given all it holds is taken off.
  const queues = new Map<unknown, number[]>()
  for (const [index, part] of parts.entries()) {
    for (const owner of ownersOf(part))
      queues
        .set(owner, queues.get(owner) ?? [])
        .get(owner)!
        .push(index)
  }
  return stepsIn(trace).map((step): SavedStep => {
    if (step.type === BARE) return step.versions ? [step] : step.uiChunk
    const queue = queues.get(step.content ?? `${step.type} ${step.callId ?? step.partId}`)
    const index = queue?.[0]
    if (index === undefined) return [step]
    const part = parts[index]!
    if ('text' in part) {
      const { text, ...event } = step
      const offset = offsets[index] ?? 0
      if (!part.text.startsWith(text, offset)) return [step]
      if ((offsets[index] = offset + text.length) === part.text.length) queue!.shift()
      return step.uiChunk ? [event, index, text.length] : [index, text.length]
    }
    const content = Object.entries(contentOf(step, part))
    if (!content.every(([field, value]) => isSame(value, step[field]))) return [step]
    queue!.shift()
    return [{ ...step, ...Object.fromEntries(content.map(([field]) => [field, undefined])) }, index]
  })
}

function ownersOf(part: Part): unknown[] {
  if (part.type === 'content') return [part.content]
  if (part.type === 'tool-call') return [`TOOL_CALL_END ${part.callId}`, `TOOL_CALL_RESULT ${part.callId}`]
  return part.text === '' ? [] : [`${plainDelta(part, '').type} ${part.partId}`]
}

const isSame = (a: any, b: any) => a === b || (a !== undefined && b !== undefined && equalJson(a, b))

/** A trace begins with a message's first `uiChunk`. */
export function traceAfter(trace: Trace | undefined, event: AnyEvent): Trace | undefined {
  const uiChunk = typeof event.uiChunk?.type === 'string' ? event.uiChunk : undefined
  if (!trace && !uiChunk) return undefined
  const steps = trace?.saved ? chainOf(stepsIn(trace)) : trace?.steps
  const step = stepOf(event, uiChunk)
  return { steps: step ? withStep(steps, step) : steps }
}

function stepOf(event: AnyEvent, uiChunk: AnyEvent | undefined): AnyEvent | undefined {
  const { type, partId, callId, text } = event
  switch (type) {
    case 'TEXT_DELTA':
    case 'REASONING_DELTA':
      if (text !== '') return { type, partId, text, uiChunk }
      break
    case 'TOOL_CALL_ARGS_DELTA':
      return { type, callId, text }
    case 'TOOL_CALL_END':
      return uiChunk ? { type, callId, argsJson: event.argsJson, uiChunk } : undefined
    case 'TOOL_CALL_RESULT':
      return { type, callId, result: event.result, isError: event.isError, serverOnly: event.serverOnly, uiChunk }
    case 'CONTENT_ADDED':
      return uiChunk && event.content ? { type, content: event.content, uiChunk } : undefined
    case 'THREAD_RUN_COMPLETED':
      return { type, outcome: event.outcome }
  }
  return uiChunk && { type: BARE, uiChunk: isTransient(uiChunk) ? { type: 'data-', transient: true } : uiChunk }
}
