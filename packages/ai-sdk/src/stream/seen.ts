// A page that polls says how much of its answer it has, so that no poll carries that again.
import { InvalidArgumentError } from '@journal/core'
import type { Answer } from '../codec/answer.js'
import { chunksBeyond, sizesOf } from '../codec/beyond.js'
import type { Chunk } from '../codec/chunk.js'

/** It goes in a URL, so zeros are left out. */
export function seenOf(answer: Answer): string {
  return sizesOf(answer)
    .map((size) => size || '')
    .join('.')
}

export function unseenOf(answer: Answer, seen: string): Chunk[] {
  if (!/^[\d.]*$/.test(seen)) throw new InvalidArgumentError('seen must be the one that the last poll gave.')
  return chunksBeyond(answer, seen.split('.').map(Number))
}
