// A page that polls says how much of its answer it has, so that no poll carries that again.
import { InvalidArgumentError } from '@journal/core'
import { chunksBeyond, sizesOf } from '../codec/beyond.js'
import type { Chunk } from '../codec/chunk.js'

export function seenOf(chunks: readonly Chunk[]): string {
  return sizesOf(chunks).join('.')
}

export function unseenOf(chunks: readonly Chunk[], seen: string): Chunk[] {
  if (!/^[\d.]*$/.test(seen)) throw new InvalidArgumentError('seen must be the one that the last poll gave.')
  return chunksBeyond(chunks, seen.split('.').map(Number))
}
