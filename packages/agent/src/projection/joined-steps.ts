// What a stream sends with every token becomes one step of its trace, so that a load does not grow with the tokens.
import type { AnyEvent } from '@journal/core'
import { equalJson, isPlainObject } from '@journal/core/layer'
import { hasTarget } from './deltas.js'
import { standingFor } from './superseded.js'
import type { Chain } from './table.js'

const PARALLEL_STREAMS = 32

/** Transient data is no part of a message, so a trace only counts it. */
export function isTransient(chunk: { type: string; transient?: unknown } | undefined): boolean {
  return !!chunk?.transient && chunk.type.startsWith('data-')
}

/** Adds a step, or joins it to the latest with its target if that is among the joinable steps at the end. */
export function withStep(steps: Chain<AnyEvent>, step: AnyEvent): Chain<AnyEvent> {
  return (isJoinable(step) && joinedTo(steps, step, PARALLEL_STREAMS)) || { value: step, earlier: steps }
}

const isDelta = ({ type }: AnyEvent) => type.endsWith('_DELTA')

/** Such steps mean the same in any order, as long as those of one target keep theirs. */
function isJoinable(step: AnyEvent): boolean {
  return isDelta(step) || isTransient(step.uiChunk) || step.uiChunk?.type === 'message-metadata'
}

function joinedTo(steps: Chain<AnyEvent>, step: AnyEvent, depth: number): Chain<AnyEvent> {
  if (!steps || !isJoinable(steps.value) || depth === 0) return undefined
  const { value, earlier } = steps
  if (hasTarget(value, step) && (isDelta(step) || value.uiChunk.type === step.uiChunk.type)) {
    const both = isDelta(step) ? joinedDeltas(value, step) : joinedChunks(value, step)
    return both && { value: both, earlier }
  }
  const rest = joinedTo(earlier, step, depth - 1)
  return rest && { value, earlier: rest }
}

/** Some providers put metadata on every delta, and a part keeps only the last. */
function joinedDeltas(first: AnyEvent, next: AnyEvent): AnyEvent | undefined {
  const text = first.text + next.text
  if (!next.uiChunk) return { ...first, text }
  const { delta, providerMetadata } = next.uiChunk
  const isAlike =
    first.uiChunk && providerMetadata && equalJson({ ...first.uiChunk, delta, providerMetadata }, next.uiChunk)
  return isAlike ? { ...next, text, uiChunk: { ...next.uiChunk, delta: '' } } : undefined
}

function joinedChunks(first: AnyEvent, next: AnyEvent): AnyEvent | undefined {
  const isSpent = isTransient(next.uiChunk) || overwrites(next.uiChunk.messageMetadata, first.uiChunk.messageMetadata)
  return isSpent ? standingFor(first, next) : undefined
}

/** A message's metadata is merged deeply. */
function overwrites(next: unknown, first: unknown): boolean {
  if (!isPlainObject(next) || !isPlainObject(first)) return false
  return Object.entries(first).every(
    ([key, value]) => Object.hasOwn(next, key) && (!isPlainObject(next[key]) || overwrites(next[key], value)),
  )
}
