import { type Chunk, targetOf } from './chunk.js'

/**
 * How far an answer has come: first its chunks that add no text, and then the text of each part, in the order of their
 * starts. It says the same however the deltas are merged.
 */
export function sizesOf(chunks: readonly Chunk[]): number[] {
  const sizes = [0]
  for (const { slot, size } of measure(chunks)) sizes[slot] = (sizes[slot] ?? 0) + size
  return Array.from(sizes, (size = 0) => size)
}

/** What an answer's chunks have beyond an earlier state of them, which had these sizes. */
export function chunksBeyond(chunks: readonly Chunk[], sizes: readonly number[]): Chunk[] {
  const toSkip = [...sizes]
  return measure(chunks).flatMap(({ chunk, field, slot, size }) => {
    const skipped = toSkip[slot] ?? 0
    toSkip[slot] = Math.max(0, skipped - size)
    if (skipped >= size) return []
    return field ? { ...chunk, [field]: chunk[field].slice(skipped) } : chunk
  })
}

/** A part has its slot from its start, since ids repeat between steps, and a call's deltas go once its input is whole. */
function measure(chunks: readonly Chunk[]) {
  const slots = new Map<string, number>()
  let last = 0
  return chunks.map((chunk) => {
    const field = textField(chunk)
    const target = targetOf(chunk, chunk.type.replace(/-start$/, '-delta'))
    if (chunk.type.endsWith('-start') || (field && !slots.has(target))) slots.set(target, ++last)
    return { chunk, field, slot: field ? slots.get(target)! : 0, size: field ? (chunk[field] as string).length : 1 }
  })
}

/** A trace merges deltas that have metadata too, so these are also measured by their text. */
function textField({ type, delta }: Chunk): string | undefined {
  if (type === 'tool-input-delta') return 'inputTextDelta'
  return (type === 'text-delta' || type === 'reasoning-delta') && delta ? 'delta' : undefined
}
