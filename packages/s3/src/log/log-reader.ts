import { type ReadRequest, type StoredFrame, selectFrames } from '@journal/core/store'
import { LRUCache } from 'lru-cache'
import { checkFormat, PREAMBLE } from '../format/blocks.js'
import type { Folder } from './folder.js'
import { decodeFrames } from './frame-buffer.js'
import { type Log, lengthOf } from './log.js'
import { type Node, segmentsIn } from './segment-tree.js'

// A read of this many events is taken for part of a replay.
const REPLAY_EVENTS = 1000
const PAGES_AHEAD = 3
const MAX_AHEAD_BYTES = 4 << 20
const CACHE_BYTES = 32 << 20
const CACHE_MS = 10_000

/** Reads frames, and fetches the segments that a replay will ask for next. */
export class LogReader {
  readonly #fetched = new LRUCache<string, Promise<Buffer | undefined>>({ maxSize: CACHE_BYTES, ttl: CACHE_MS })

  /** `missing` names the objects that were not there, if any. */
  async read(folder: Folder, log: Log, { after, through, maxBytes }: ReadRequest) {
    const frames: StoredFrame[] = []
    let room = Math.max(maxBytes, 1)
    let missing: string | undefined
    const take = (bytes: Buffer, base: number) => {
      const range = { after, through, maxBytes: room }
      for (const frame of selectFrames(decodeFrames(bytes, base, range), range)) {
        frames.push(frame)
        room -= frame.text.length
      }
    }
    const ahead = through - after >= REPLAY_EVENTS ? Math.min(PAGES_AHEAD * maxBytes, MAX_AHEAD_BYTES) : 0
    for (let from = after + 1; from <= Math.min(through, log.archived) && room > 0; ) {
      const fetching = await this.#fetch(folder, log, from, through, room, ahead)
      for (const { node, bytes } of fetching) {
        const [name, , first, count] = node
        if (first > through || room <= 0) break
        const segment = await bytes
        if (segment) take(segment.subarray(PREAMBLE.length), first - 1)
        else missing = missing ? `${missing} ${name}` : name
        from = first + count
        // Only a segment that this page ends in is needed again.
        if (from <= through && room > 0) this.#fetched.delete(name)
      }
    }
    if (room > 0 && through > log.archived && after < lengthOf(log)) {
      take(Buffer.concat([log.tail.packs, log.tail.loose]), log.archived)
    }
    return { frames, missing }
  }

  /** Starts to fetch about `maxBytes` of segments, and `ahead` more, which may lie after `through`. */
  async #fetch(folder: Folder, log: Log, from: number, through: number, maxBytes: number, ahead: number) {
    const fetching: { node: Node; bytes: Promise<Buffer | undefined> }[] = []
    let size = 0
    for await (const node of segmentsIn(folder, log.segments, from, ahead > 0 ? Infinity : through)) {
      const [, level, first, , bytes, textSize = bytes] = node
      // The reader may end at `through`, so a large frame after it is not worth the guess.
      if (first > through && textSize > MAX_AHEAD_BYTES) break
      fetching.push({ node, bytes: level === 0 ? this.#segment(folder, node) : Promise.resolve(undefined) })
      if (first >= from) size += textSize
      if (size >= maxBytes + ahead) break
    }
    return fetching
  }

  #segment(folder: Folder, [name, , , , size]: Node): Promise<Buffer | undefined> {
    const known = this.#fetched.get(name)
    if (known) return known
    const fetching = folder.bytes(name, [0, size]).then((bytes) => {
      if (bytes) checkFormat(bytes, folder.prefix + name)
      // Only content is sure to stay as it is: a missing object may be restored.
      else this.#fetched.delete(name)
      return bytes
    })
    this.#fetched.set(name, fetching, { size })
    fetching.catch(() => this.#fetched.delete(name))
    return fetching
  }
}
