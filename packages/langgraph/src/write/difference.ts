import type { Piece } from '../stored/pieces.js'

const BLOCK = 32
/** A shorter range saves less than the store's compression would. */
const MIN_RANGE = 96
const MULTIPLIER = 0x01000193
/** What the first character of a block is multiplied by in its hash. */
const FIRST_WEIGHT = Array.from({ length: BLOCK - 1 }).reduce((weight: number) => Math.imul(weight, MULTIPLIER), 1)

/** `text` as ranges of `base` and new strings, in time linear in the two. Ranges may come in any order. */
export function difference(base: string, text: string): Piece[] {
  const pieces: Piece[] = []
  let done = 0
  let shift = 0
  /** Takes all that matches around these two places, if that is enough. */
  const take = (from: number, at: number): boolean => {
    const ahead = matchAhead(base, from, text, at)
    let behind = 0
    while (behind < at - done && base.charCodeAt(from - behind - 1) === text.charCodeAt(at - behind - 1)) behind++
    if (behind + ahead < MIN_RANGE) return false
    if (at - behind > done) pieces.push(text.slice(done, at - behind))
    pieces.push([from - behind, behind + ahead])
    done = at + ahead
    shift = from - at
    return true
  }

  take(0, 0)
  // After an append nothing of the base is left over, and the search is spared.
  if (base.length - done >= MIN_RANGE) {
    const blocks = blocksOf(base)
    for (let at = done, hash = hashAt(text, at); at + BLOCK <= text.length; ) {
      const from = blocks[slotOf(hash, blocks)]! - 1
      // Where blocks repeat, the one that goes on as the last range did is the likeliest to match far.
      if (from >= 0 && base.charCodeAt(from) === text.charCodeAt(at) && (take(at + shift, at) || take(from, at))) {
        hash = hashAt(text, (at = done))
      } else {
        const rest = hash - Math.imul(text.charCodeAt(at), FIRST_WEIGHT)
        hash = (Math.imul(rest, MULTIPLIER) + text.charCodeAt(at++ + BLOCK)) | 0
      }
    }
  }
  if (done < text.length) pieces.push(text.slice(done))
  return pieces
}

/** Compares in growing strides, since the engine compares strings far faster than a loop can. */
function matchAhead(base: string, from: number, text: string, at: number): number {
  const most = from < 0 ? 0 : Math.min(base.length - from, text.length - at)
  let length = 0
  for (let stride = 1; stride > 0 && length < most; ) {
    const end = Math.min(length + stride, most)
    if (base.slice(from + length, from + end) !== text.slice(at + length, at + end)) stride >>= 2
    else [length, stride] = [end, stride * 2]
  }
  while (length < most && base.charCodeAt(from + length) === text.charCodeAt(at + length)) length++
  return length
}

/** A table from a block's hash to its start plus one. Of two in a slot the earlier stays, which matches further. */
function blocksOf(base: string): Int32Array {
  const blocks = new Int32Array(2 ** Math.ceil(Math.log2((4 * base.length) / BLOCK)))
  for (let from = 0; from + BLOCK <= base.length; from += BLOCK) blocks[slotOf(hashAt(base, from), blocks)] ||= from + 1
  return blocks
}

function slotOf(hash: number, { length }: Int32Array): number {
  return Math.imul(hash, 0x9e3779b1) >>> (Math.clz32(length) + 1)
}

function hashAt(text: string, start: number): number {
  let hash = 0
  for (let at = start; at < start + BLOCK; at++) hash = (Math.imul(hash, MULTIPLIER) + text.charCodeAt(at)) | 0
  return hash
}
