import { type Chunk, deltaField } from './chunk.js'

/** What an answer's chunks have beyond an earlier state of them, however the deltas of either were merged. */
export function chunksBeyond(chunks: readonly Chunk[], earlier: readonly Chunk[]): Chunk[] {
  return chunksBeyondSizes(chunks, sizesOf(earlier))
}

/** How far an answer has come: its chunks that are no deltas, and the text of each part, in the order of their starts. */
export function sizesOf(chunks: readonly Chunk[]): Map<string, number> {
  const sizes = new Map<string, number>()
  for (const chunk of chunks) sizes.set(targetOf(chunk), (sizes.get(targetOf(chunk)) ?? 0) + sizeOf(chunk))
  return sizes
}

/** It uses up `known`. */
export function chunksBeyondSizes(chunks: readonly Chunk[], known: Map<string, number>): Chunk[] {
  return chunks.flatMap((chunk) => {
    const skipped = known.get(targetOf(chunk)) ?? 0
    known.set(targetOf(chunk), Math.max(0, skipped - sizeOf(chunk)))
    if (skipped >= sizeOf(chunk)) return []
    const field = textField(chunk)
    return field ? { ...chunk, [field]: chunk[field].slice(skipped) } : chunk
  })
}

/** A trace merges deltas that have metadata too, so these are also measured by their text. */
function textField(chunk: Chunk): string | undefined {
  return deltaField(chunk) ?? (chunk.type.endsWith('-delta') && chunk.delta ? 'delta' : undefined)
}

export function targetOf(chunk: Chunk): string {
  return textField(chunk) ? `${chunk.type} ${chunk.id ?? chunk.toolCallId}` : ''
}

function sizeOf(chunk: Chunk): number {
  const field = textField(chunk)
  return field ? chunk[field].length : 1
}
