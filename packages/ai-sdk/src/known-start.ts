// A page that watches an answer asks for its messages many times a second, and they change only near their end. So it
// sends hashes of what it was last given, up to several points ever nearer the end, and gets what follows the last match.
import { hashOf } from '@journal/core/layer'

const NEAREST = 512

/** A text as what it has beyond the start of an earlier one. */
export interface Rest {
  start: number
  rest: string
}

/** For a URL. */
export function outlineOf(known: string): string {
  return [known.length, ...marksOf(known, known.length).map(({ hash }) => hash)].join('.')
}

/** It is the whole text if the outline is of another, or is none. */
export function restOf(text: string, outline: string): Rest {
  const [length, ...hashes] = outline.split('.')
  const start = marksOf(text, Number(length) | 0).findLast(({ hash }, index) => hash === hashes[index])?.end ?? 0
  return { start, rest: text.slice(start) }
}

/** Each hash covers all before it. */
function marksOf(text: string, length: number): { end: number; hash: string }[] {
  const ends: number[] = []
  for (let back = NEAREST; back < length; back *= 4) ends.unshift(length - back)
  let hash = 0
  return ends.map((end, index) => {
    hash = hashOf(text.slice(ends[index - 1], end), hash)
    return { end, hash: hash.toString(36) }
  })
}
