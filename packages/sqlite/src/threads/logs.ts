import { type Frame, lastOf, type ReadRequest, type RepackRequest, type StoredFrame } from '@journal/core/store'
import type { Connection } from '../connection/connection.js'
import { isCorruption } from '../failures.js'
import { Frames } from './frames.js'
import { Ids } from './ids.js'
import { type Pack, Packs } from './packs.js'
import type { ThreadRow } from './states.js'

/** The content of each generation and stage: its frames, plain and packed, and its ids. */
export class Logs {
  readonly ids: Ids
  readonly #frames: Frames
  readonly #packs: Packs

  constructor(connection: Connection, prefix: string) {
    this.ids = new Ids(connection, prefix)
    this.#frames = new Frames(connection, prefix)
    this.#packs = new Packs(connection, prefix)
  }

  /** Adds frames after event `after`. Returns false, with nothing changed, if one of their ids is taken. */
  add(log: number, after: number, frames: readonly Frame[]): boolean {
    if (!this.ids.claim(log, after, frames)) return false
    this.#frames.add(log, after, frames)
    return true
  }

  read({ log, state }: ThreadRow, { after, through, maxBytes }: ReadRequest): StoredFrame[] {
    if (after >= state.sequence) return []
    const { sequence, packed = 0 } = state
    const plainFrames = this.#frames.holding(log, after + 1, Math.min(through, sequence))
    const packedFrames = after < packed ? this.#packs.holding(log, after + 1, Math.min(through, packed)) : undefined
    let plain = nextOf(plainFrames)
    let pack = nextOf(packedFrames)
    const frames: StoredFrame[] = []
    for (let size = 0; plain || pack; ) {
      const found = plain && !(pack && pack.first < plain.first) ? plain : undefined
      if (found?.text === '') plain = unlessDamaged(() => this.#frames.startingAt(log, found.first))
      const frame = found ? plain : pack
      if (!frame) continue
      frames.push(frame)
      size += frame.text.length
      if (size >= maxBytes) break
      if (frame === plain) plain = nextOf(plainFrames)
      else pack = nextOf(packedFrames)
    }
    return frames
  }

  /** Returns false, with nothing changed, unless the log still has the frames that were packed. */
  repack(log: number, { first, lastFrame }: RepackRequest, packs: readonly Pack[]): boolean {
    if (this.#frames.startingAt(log, lastFrame.first)?.text !== lastFrame.text) return false
    if (!this.#packs.startsAt(log, first) && !this.#frames.startingAt(log, first)) return false
    this.#frames.remove(log, first, lastOf(lastFrame))
    this.#packs.remove(log, first, lastOf(lastFrame))
    this.#packs.add(log, packs)
    return true
  }
}

function nextOf(frames: Generator<StoredFrame, void> | undefined): StoredFrame | undefined {
  return unlessDamaged(() => frames?.next().value ?? undefined)
}

/** A damaged page ends the frames. Core comes back for what lies before it, then reports the gap at its position. */
function unlessDamaged(fetch: () => StoredFrame | undefined): StoredFrame | undefined {
  try {
    return fetch()
  } catch (error) {
    if (isCorruption(error)) return undefined
    throw error
  }
}
