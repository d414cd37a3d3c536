import type { Frame, ReadRequest, StoredFrame } from './session-store.js'

/**
 * Gives frames their positions after event `after`.
 * @example
 * console.log(helpers.positionFrames(frames, 40)[0].first) // 41
 */
export function positionFrames(frames: readonly Omit<Frame, 'ids'>[], after: number): StoredFrame[] {
  let next = after + 1
  return frames.map(({ count, text }) => {
    const first = next
    next += count
    return { first, count, text }
  })
}

/**
 * The sequence number of a frame's last event.
 * @example
 * console.log(helpers.lastOf({ first: 41, count: 2 })) // 42
 */
export function lastOf(frame: Pick<StoredFrame, 'first' | 'count'>): number {
  return frame.first + frame.count - 1
}

/**
 * The index of the last of the ordered `items` that starts at or before `sequence`, or 0.
 * @example
 * console.log(helpers.indexHolding([{ first: 1 }, { first: 41 }], 42)) // 1
 */
export function indexHolding(items: readonly { readonly first: number }[], sequence: number): number {
  let low = 0
  let high = items.length - 1
  while (low < high) {
    const middle = (low + high + 1) >>> 1
    if (items[middle]!.first <= sequence) low = middle
    else high = middle - 1
  }
  return low
}

/**
 * Picks the frames that answer a read from ordered frames held in memory.
 * @example
 * const page = helpers.selectFrames(helpers.positionFrames(frames, 0), { after: 1, through: 2, maxBytes: 65_536 })
 */
export function selectFrames(frames: readonly StoredFrame[], range: Omit<ReadRequest, 'key'>): StoredFrame[] {
  const selected: StoredFrame[] = []
  let size = 0
  for (let index = indexHolding(frames, range.after + 1); index < frames.length && size < range.maxBytes; index++) {
    const frame = frames[index]!
    if (frame.first > range.through) break
    if (frame.first + frame.count <= range.after + 1) continue
    selected.push(frame)
    size += frame.text.length
  }
  return selected
}
