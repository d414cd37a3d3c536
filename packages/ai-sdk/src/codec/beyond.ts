import { isTransient } from '@journal/agent/layer'
import type { Answer } from './answer.js'
import { type Chunk, targetOf } from './chunk.js'

/**
 * How far an answer has come: first its other chunks, and then the text or the versions of each part that grows. It says
 * the same however the deltas are merged, and whichever superseded chunks are left out.
 */
export function sizesOf(answer: Answer): number[] {
  const sizes: (number | undefined)[] = [0]
  for (const { slot, size } of measure(answer)) sizes[slot] = (sizes[slot] ?? 0) + size
  return Array.from(sizes, (size) => size ?? 0)
}

/** What an answer has beyond an earlier state of it, which had these sizes. A transient chunk stands for `count` of them. */
export function chunksBeyond(answer: Answer, sizes: readonly number[]): Chunk[] {
  const toSkip = [...sizes]
  return measure(answer).flatMap(({ chunk, field, slot, size }) => {
    const skipped = toSkip[slot] ?? 0
    toSkip[slot] = Math.max(0, skipped - size)
    if (skipped >= size) return []
    if (field) return { ...chunk, [field]: chunk[field].slice(skipped) }
    return isTransient(chunk) ? { ...chunk, count: size - skipped } : chunk
  })
}

/** Ids repeat between steps, and a call's deltas and preliminary outputs go later. So these take a slot beforehand. */
const OPENS = new Map([
  ['text-start', 'text-delta'],
  ['reasoning-start', 'reasoning-delta'],
  ['tool-input-start', 'tool-input-delta'],
  ['tool-input-available', 'tool-output-available'],
])

function measure(answer: Answer) {
  const slots = new Map<string, number>()
  let last = 0
  const open = (target: string) => (slots.set(target, ++last), last)
  return answer.chunks.map((chunk) => {
    if (OPENS.has(chunk.type)) open(targetOf(chunk, OPENS.get(chunk.type)))
    const field = textField(chunk)
    const target = isTransient(chunk) ? 'transient' : (field || hasVersions(chunk)) && targetOf(chunk)
    const slot = target ? (slots.get(target) ?? open(target)) : 0
    return { chunk, field, slot, size: field ? (chunk[field] as string).length : answer.versionsIn(chunk) }
  })
}

function hasVersions({ type, id, preliminary }: Chunk): boolean {
  return preliminary || type === 'message-metadata' || (type.startsWith('data-') && id !== undefined)
}

/** A trace merges deltas that have metadata too, so these are also measured by their text. */
function textField({ type, delta }: Chunk): string | undefined {
  if (type === 'tool-input-delta') return 'inputTextDelta'
  return (type === 'text-delta' || type === 'reasoning-delta') && delta ? 'delta' : undefined
}
