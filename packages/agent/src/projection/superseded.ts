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
  return newestOfCalls(newestData(steps))
}

function newestData(steps: readonly AnyEvent[]): AnyEvent[] {
  const kept: AnyEvent[] = []
  const places = new Map<string | undefined, number>()
  for (const step of steps) {
    // The parts of that step go, so a later version may take a new place.
    if (step.uiChunk?.type === 'reset-step') places.clear()
    const key = step.content && dataKey(step.content)
    const place = places.get(key) ?? kept.length
    if (key) places.set(key, place)
    kept[place] = place < kept.length ? standingFor(kept[place]!, step) : step
  }
  return kept
}

const INPUTS = new Set(['tool-input-available', 'tool-input-error'])
const OUTPUTS = new Set(['tool-output-available', 'tool-output-error'])

/** A call's whole arguments take the place of their deltas, and an output that of the preliminary one before it. */
function newestOfCalls(steps: readonly AnyEvent[]): AnyEvent[] {
  const kept: (AnyEvent | undefined)[] = []
  /** For each call, the places of the deltas or the preliminary output that it has so far ended with. */
  const passing = new Map<string | undefined, number[]>()
  for (let step of steps) {
    const { type, toolCallId: callId = step.callId, preliminary } = step.uiChunk ?? {}
    if (type === 'start-step') passing.clear()
    const places = passing.get(callId) ?? []
    const isDelta = step.type === 'TOOL_CALL_ARGS_DELTA'
    for (const place of isDelta ? [] : places.splice(0)) {
      const { uiChunk } = kept[place]!
      if (uiChunk && OUTPUTS.has(type)) step = outputAfter(kept[place]!, step)
      else if (uiChunk || !INPUTS.has(type)) continue
      kept[place] = undefined
    }
    if (isDelta || preliminary) places.push(kept.length)
    if (callId !== undefined) passing.set(callId, places)
    kept.push(step)
  }
  return kept.filter((step) => step !== undefined)
}

/** A field that only the earlier output has, such as a provider's metadata, stays on the part. */
function outputAfter(earlier: AnyEvent, step: AnyEvent): AnyEvent {
  const { output, preliminary, ...lasting } = earlier.uiChunk
  const merged = { ...step, uiChunk: { ...lasting, ...step.uiChunk } }
  return step.uiChunk.preliminary ? standingFor(earlier, merged) : merged
}

export function standingFor(earlier: AnyEvent, step: AnyEvent): AnyEvent {
  return { ...step, versions: (earlier.versions ?? 1) + (step.versions ?? 1) }
}
