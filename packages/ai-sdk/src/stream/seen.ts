// A page that polls says how much of its answer it has, so that no poll carries that again.
import { InvalidArgumentError } from '@journal/core'
import type { Answer } from '../codec/answer.js'
import { sizesOf } from '../codec/beyond.js'

/** It goes in a URL, so zeros are left out, and a size that repeats is written once: `9..1x3` is 9, 0, 1, 1, 1. */
export function seenOf(answer: Answer): string {
  const runs: { size: number; times: number }[] = []
  for (const size of sizesOf(answer)) {
    if (runs.at(-1)?.size === size) runs.at(-1)!.times++
    else runs.push({ size, times: 1 })
  }
  return runs.map(({ size, times }) => `${size || ''}${times > 1 ? `x${times}` : ''}`).join('.')
}

export function sizesIn(seen: string, answer: Answer): number[] {
  const sizes: number[] = []
  // A chunk takes two slots at most.
  const most = 1 + 2 * answer.chunks.length
  for (const run of seen.split('.')) {
    const [, size, times = 1] = /^(\d*)(?:x(\d+))?$/.exec(run) ?? []
    if (size === undefined) throw new InvalidArgumentError('seen must be the one that the last poll gave.')
    for (let left = Number(times); left > 0 && sizes.length < most; left--) sizes.push(Number(size))
  }
  return sizes
}
