import { setImmediate as nextTurn } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { type Frame, lastOf } from '@journal/core/store'
import type { Disk } from '../disk/disk.js'
import { File, Pace } from '../disk/file.js'
import type { Log, LogPlace } from '../log/log.js'
import { checksumOf, type StoredRecord } from '../log/record.js'
import { type Anchor, addRun, emptyManifest, type Manifest, readManifest } from './index-file.js'
import { GarbledIndex, hashId, type RunSearch } from './run.js'

export const INDEX_FILE = 'journal.index'

// The newest ids are only in memory. These bound that memory, and what a cold start reads from the log.
const RECENT_IDS = 2048
const RECENT_BYTES = 256 * 1024
// A packed log of this size is quickly read again, and its index would take more room than a short chat does.
const UNINDEXED_BYTES = 32 * 1024
const START: LogPlace = { segment: 1, offset: 0 }

/** Whether a commit without ids should still move the index on, so that a later lookup has little to read. */
export function isIndexingDue(start: number, end: number): boolean {
  return Math.floor(start / RECENT_BYTES) !== Math.floor(end / RECENT_BYTES)
}

type Found = [id: string, first: number][]

/**
 * Finds ids in one log. The file is never synced and never believed: checksums vouch for a miss, and the log
 * confirms a hit. Use it only while holding the thread's lock.
 */
export class IdIndex {
  readonly #disk: Disk
  readonly #path: string
  readonly #search: RunSearch
  readonly #readOnly: boolean
  #file: File | undefined
  /** The log that the index was last checked against, and its `adoptions` then. */
  #log: Log | undefined
  #adoptions = 0
  #manifest: Manifest | undefined
  /** The ids after the manifest's anchor, up to and including the frame `#newest`. */
  #recent = new Map<string, number>()
  #recentBytes = 0
  #newest: Anchor | undefined
  /** The last event of that frame. */
  #covered = 0

  constructor({ disk, search, readOnly }: { disk: Disk; search: RunSearch; readOnly: boolean }, path: string) {
    this.#disk = disk
    this.#path = path
    this.#search = search
    this.#readOnly = readOnly
  }

  /** Brings the index up to the log's tip, and returns those of `ids` that the log holds. */
  async find(log: Log, ids: readonly string[]): Promise<Found> {
    if (this.#readOnly || (!this.#knows(log) && reachOf(log, this.#newest) === undefined)) this.#manifest = undefined
    this.#log = log
    this.#adoptions = log.adoptions
    // A bad checksum may only mean that another process has merged runs. After a second, the file is started afresh.
    for (let failures = 0; ; failures++) {
      try {
        if (!this.#manifest) this.#load(log, failures < 2)
        if (this.#covered < log.tip.state.sequence) await this.#catchUp(log, ids)
        if (!this.#readOnly && this.#isFull) this.#flush(this.#newest!)
        return await this.#lookUp(log, ids)
      } catch (error) {
        this.#manifest = undefined
        if (!(error instanceof GarbledIndex)) throw error
        if (failures === 2) throw Object.assign(new Error(`${this.#path} does not keep its content`), { code: 'EIO' })
      } finally {
        this.#close()
      }
    }
  }

  /**
   * Follows a commit that is about to be made, which saves the next `find` from reading it back. `record` takes each
   * frame's bytes. Returns `undefined` if the index is behind, or the ids are too many to take in at once.
   */
  noting(log: Log, frames: readonly Frame[]) {
    const { state, segment } = log.tip
    let { end } = log.tip
    let ids = this.#recent.size
    for (const frame of frames) ids += frame.ids.length
    if (!this.#manifest || !this.#knows(log) || this.#covered !== state.sequence || ids >= RECENT_IDS) return undefined
    const start = end
    let newest: Buffer | undefined
    return {
      record: (bytes: Buffer) => {
        end += (newest = bytes).length
      },
      committed: () => {
        if (!newest) return
        for (const frame of frames) {
          for (const id of frame.ids) this.#recent.set(id, this.#covered + 1)
          this.#covered += frame.count
        }
        this.#newest = { segment, offset: end - newest.length, end, checksum: checksumOf(newest) }
        this.#recentBytes += end - start
      },
    }
  }

  /** Comes before a repack: takes in all ids, on top of the file as it is now. */
  async reload(log: Log): Promise<void> {
    this.#manifest = undefined
    await this.find(log, [])
  }

  /** Comes after a repack, which keeps every id and its position but moves the frames. */
  async moveTo(log: Log): Promise<void> {
    try {
      const { sequence } = log.tip.state
      const [frame] = log.framesFrom(sequence)
      const segment = log.segments().findLast((each) => each <= sequence)!
      if (!frame) throw new GarbledIndex()
      this.#newest = anchorOf(frame, segment)
      const isShort = !this.#manifest!.anchor && segment === START.segment && frame.end < UNINDEXED_BYTES
      if (isShort) this.#recentBytes = frame.end
      else this.#flush(this.#newest)
      this.#log = log
      this.#adoptions = log.adoptions
    } catch (error) {
      this.#manifest = undefined
      if (!(error instanceof GarbledIndex)) throw error
    } finally {
      this.#close()
    }
  }

  get #isFull(): boolean {
    return this.#recentBytes >= RECENT_BYTES || this.#recent.size >= RECENT_IDS
  }

  #knows(log: Log): boolean {
    return log === this.#log && log.adoptions === this.#adoptions
  }

  #close(): void {
    this.#file?.close()
    this.#file = undefined
  }

  readonly #open = (): File => (this.#file ??= new File(this.#disk, this.#path, this.#readOnly ? 'read' : 'create'))

  #load(log: Log, useFile: boolean): void {
    const exists = this.#disk.stat(this.#path) !== undefined
    const stored = useFile && exists ? readManifest(this.#open()) : undefined
    const reach = stored && reachOf(log, stored.anchor)
    const manifest = stored && reach !== undefined ? stored : emptyManifest()
    if (exists && manifest !== stored && !this.#readOnly) this.#open().truncate(0)
    this.#adopt(manifest)
    this.#covered = reach ?? 0
  }

  #adopt(manifest: Manifest): void {
    this.#manifest = manifest
    this.#newest = manifest.anchor
    this.#recent = new Map()
    this.#recentBytes = 0
  }

  async #catchUp(log: Log, ids: readonly string[]): Promise<void> {
    // With nowhere to put the other ids, a read-only store keeps only those asked for.
    const wanted = this.#readOnly ? new Set(ids) : undefined
    const from = this.#newest ? { segment: this.#newest.segment, offset: this.#newest.end } : START
    for (const [frame, segment] of log.framesAt(from)) {
      for (const [id, position] of frame.ids()) if (!wanted || wanted.has(id)) this.#recent.set(id, position)
      this.#newest = anchorOf(frame, segment)
      this.#covered = lastOf(frame)
      this.#recentBytes += frame.end - frame.offset
      if (wanted ? this.#recentBytes < RECENT_BYTES : !this.#isFull) continue
      if (wanted) this.#recentBytes = 0
      else this.#flush(this.#newest)
      await nextTurn()
    }
  }

  #flush(anchor: Anchor): void {
    const manifest = this.#manifest!
    const stored = readManifest(this.#open())
    const isOurs = isDeepStrictEqual(stored?.anchor, manifest.anchor) && (!stored || stored.seed === manifest.seed)
    if (!isOurs) throw new GarbledIndex()
    this.#adopt(addRun(this.#open(), manifest, this.#recent, anchor))
  }

  async #lookUp(log: Log, ids: readonly string[]): Promise<Found> {
    const { runs, seed } = this.#manifest!
    const found: Found = []
    const candidates = new Map<number, string[]>()
    const pace = new Pace()
    for (const id of ids) {
      const first = this.#recent.get(id)
      if (first !== undefined) found.push([id, first])
      if (first !== undefined || runs.length === 0) continue
      const hash = hashId(id, seed)
      const propose = (low: number) => {
        // An entry has only the low 32 bits of the sequence number.
        for (let at = low || 2 ** 32; at <= log.tip.state.sequence; at += 2 ** 32) {
          if (!candidates.get(at)?.push(id)) candidates.set(at, [id])
        }
      }
      for (const run of runs) this.#search.find(run, hash, this.#open, propose)
      if (pace.isDue(256)) await nextTurn()
    }
    return candidates.size > 0 ? found.concat(await confirm(log, candidates)) : found
  }
}

function anchorOf({ offset, end, checksum }: StoredRecord, segment: number): Anchor {
  return { segment, offset, end, checksum }
}

/** The last event of an anchor's frame, or `undefined` if the log does not hold that frame there. */
function reachOf(log: Log, anchor: Anchor | undefined): number | undefined {
  if (!anchor) return 0
  const [[frame, segment] = []] = log.framesAt(anchor)
  const isHeld = segment === anchor.segment && frame?.offset === anchor.offset && frame.checksum === anchor.checksum
  return isHeld ? lastOf(frame) : undefined
}

/** An id whose frame is damaged counts as found, so that core reports the damage and does not write it again. */
async function confirm(log: Log, candidates: ReadonlyMap<number, string[]>): Promise<Found> {
  const found = new Map<string, number>()
  const pace = new Pace()
  let held: Map<string, number> | undefined
  let heldThrough = 0
  for (const [position, ids] of [...candidates].sort(([a], [b]) => a - b)) {
    if (position > heldThrough) {
      const [frame] = log.framesFrom(position)
      held = frame && frame.first <= position ? frame.ids() : undefined
      heldThrough = held ? lastOf(frame!) : 0
      if (pace.isDue(frame ? frame.end - frame.offset + 4096 : 0)) await nextTurn()
    }
    for (const id of ids) if (held ? held.has(id) : !found.has(id)) found.set(id, held?.get(id) ?? position)
  }
  return [...found]
}
