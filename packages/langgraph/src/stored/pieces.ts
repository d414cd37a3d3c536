/** New text, or a start and a length in an earlier text. */
export type Piece = string | [start: number, length: number]

export function lengthOf(piece: Piece): number {
  return typeof piece === 'string' ? piece.length : piece[1]
}

/** The text after a chain of changes, oldest first, of which the first has only strings. */
export function textAfter(chain: Piece[][]): string {
  return merge(chain).join('')
}

/** Merging by halves makes no text but the last, so a long chain costs little more than its pieces. */
function merge(chain: Piece[][]): Piece[] {
  if (chain.length === 1) return chain[0]!
  const half = chain.length >> 1
  return compose(merge(chain.slice(0, half)), merge(chain.slice(half)))
}

/** Puts the pieces of `older` in place of the ranges in `newer`. */
function compose(older: Piece[], newer: Piece[]): Piece[] {
  let total = 0
  const ends = older.map((piece) => (total += lengthOf(piece)))
  const composed: Piece[] = []
  for (const piece of newer) {
    if (typeof piece === 'string') {
      composed.push(piece)
      continue
    }
    const end = piece[0] + piece[1]
    for (let at = piece[0], n = firstAbove(ends, at); at < end; at = ends[n++]!) {
      const source = older[n]!
      const offset = at - (ends[n - 1] ?? 0)
      const length = Math.min(end, ends[n]!) - at
      composed.push(typeof source === 'string' ? source.slice(offset, offset + length) : [source[0] + offset, length])
    }
  }
  return composed
}

function firstAbove(ascending: number[], limit: number): number {
  let [low, high] = [0, ascending.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (ascending[middle]! > limit) high = middle
    else low = middle + 1
  }
  return low
}
