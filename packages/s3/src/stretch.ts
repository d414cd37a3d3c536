import { countEvents, type StoredFrame } from '@journal/core/store'
import { BLOCK_OVERHEAD, NO_BYTES, readBlocks, sealBlock } from './blocks.js'
import { encodeEntries, type HashedId, mergeEntries } from './id-entries.js'

/**
 * Consecutive frames as they are stored, in a head's tail or in a segment. Positions count from the stretch's own
 * start, so it can be uploaded before its place is known.
 */
export interface Stretch {
  readonly count: number
  readonly frameCount: number
  /** A block for each frame: the events before it and its own count, 32 bits each, then its text. */
  readonly frames: Buffer
  readonly entries: Buffer
}

export interface HashedFrame {
  readonly count: number
  readonly text: string
  readonly ids: readonly HashedId[]
}

export const EMPTY_STRETCH: Stretch = { count: 0, frameCount: 0, frames: NO_BYTES, entries: NO_BYTES }

const TEXT_START = 8

export function extendStretch(stretch: Stretch, frames: readonly HashedFrame[]): Stretch {
  const added = frames.reduce((sum, { text }) => sum + BLOCK_OVERHEAD + TEXT_START + Buffer.byteLength(text), 0)
  const bytes = Buffer.allocUnsafe(stretch.frames.length + added)
  const entries: { id: HashedId; position: number }[] = []
  let end = stretch.frames.copy(bytes)
  let before = stretch.count
  for (const { count, text, ids } of frames) {
    const start = end
    end = bytes.writeUInt32BE(before, start + BLOCK_OVERHEAD)
    end = bytes.writeUInt32BE(count, end)
    end += bytes.write(text, end)
    sealBlock(bytes, start, end)
    for (const id of ids) entries.push({ id, position: before + 1 })
    before += count
  }
  return {
    count: stretch.count + countEvents(frames),
    frameCount: stretch.frameCount + frames.length,
    frames: bytes,
    entries: mergeEntries({ bytes: stretch.entries, base: 0 }, { bytes: encodeEntries(entries), base: 0 }),
  }
}

/** The sound frames that reach beyond event `after`, of a stretch that follows event `base`. */
export function decodeFrames(bytes: Buffer, base: number, after: number): StoredFrame[] {
  const frames: StoredFrame[] = []
  for (const content of readBlocks(bytes)) {
    const first = base + content.readUInt32BE(0) + 1
    const count = content.readUInt32BE(4)
    if (first + count > after + 1) frames.push({ first, count, text: content.toString('utf8', TEXT_START) })
  }
  return frames
}
