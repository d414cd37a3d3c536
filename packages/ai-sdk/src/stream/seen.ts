// A page that polls says how much of its answer it has, so that no poll carries that again.
import { InvalidArgumentError } from '@journal/core'
import { chunksBeyondSizes, sizesOf } from '../codec/beyond.js'
import type { Chunk } from '../codec/chunk.js'

/** It goes in a URL, so it has the sizes in order and without their names. */
export function seenOf(chunks: readonly Chunk[]): string {
  return [...sizesOf(chunks).values()].join('.')
}

export function unseenOf(chunks: readonly Chunk[], seen: string): Chunk[] {
  if (!/^[\d.]*$/.test(seen)) throw new InvalidArgumentError('seen must be the one that the last poll gave.')
  const sizes = seen.split('.').map(Number)
  return chunksBeyondSizes(chunks, new Map([...sizesOf(chunks).keys()].map((target, at) => [target, sizes[at] ?? 0])))
}
