// A UI stream sends a data part, or a tool's preliminary output, whole each time that it grows. A message keeps only the
// newest, or every load would pay for the square of its size.
import type { AnyEvent } from '@journal/core'
import type { Part } from './message.js'

function dataKey({ type, id }: { type: string; id?: unknown }): string | undefined {
  return typeof id === 'string' && type.startsWith('data-') ? `${type} ${id}` : undefined
}

/** Each data part is in its first place, as it was last sent. */
export function newestParts(parts: readonly Part[]): readonly Part[] {
  const newest = new Map<string | number, Part>()
  for (const [index, part] of parts.entries()) {
    newest.set((part.type === 'content' && !part.hidden && dataKey(part.content)) || index, part)
  }
  return newest.size < parts.length ? [...newest.values()] : parts
}

/** The steps of a trace that still have an effect. One that stands for several has their number as `versions`. */
export function newestSteps(steps: readonly AnyEvent[]): AnyEvent[] {
  const kept = new Map<number, AnyEvent>()
  const dataAt = new Map<string, number>()
  /** By call: where its argument deltas or its preliminary output stand. */
  const passingAt = new Map<string, number[]>()
  for (const [index, step] of steps.entries()) {
    const { type, toolCallId: callId = step.callId, preliminary } = step.uiChunk ?? {}
    if (type === 'reset-step') dataAt.clear()
    if (type === 'start-step') passingAt.clear()
    const key = step.content && dataKey(step.content)
    const at = dataAt.get(key) ?? index
    if (key) dataAt.set(key, at)
    let former = kept.get(at)

    const passing = passingAt.get(callId) ?? []
    if (step.type === 'TOOL_CALL_ARGS_DELTA') passing.push(index)
    else {
      for (const earlier of passing.splice(0)) {
        if (!supersedes(step, kept.get(earlier)!)) continue
        if (preliminary) former = kept.get(earlier)
        kept.delete(earlier)
      }
      if (preliminary) passing.push(index)
    }
    if (callId !== undefined) passingAt.set(callId, passing)
    kept.set(at, former ? { ...step, versions: (former.versions ?? 1) + 1 } : step)
  }
  return [...kept.values()]
}

/** For two steps of one call. A field that only the earlier output has would stay on the part. */
function supersedes({ type, uiChunk = {} }: AnyEvent, earlier: AnyEvent): boolean {
  if (earlier.type === 'TOOL_CALL_ARGS_DELTA') return type === 'TOOL_CALL_END'
  const { output, preliminary, ...lasting } = earlier.uiChunk
  const isOutput = uiChunk.type === 'tool-output-available' || uiChunk.type === 'tool-output-error'
  return isOutput && Object.keys(lasting).every((field) => field in uiChunk)
}
