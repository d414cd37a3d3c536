import { setImmediate as nextTurn } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import type { Disk } from '../disk/disk.js'
import { File, Pace } from '../disk/file.js'
import type { Log, Position } from '../journal/log.js'
import { type Anchor, addRun, emptyManifest, type Manifest, readManifest, writeManifest } from './index-file.js'
import { GarbledIndex, hashId, type RunSearch } from './run.js'

export const INDEX_FILE = 'journal.index'

// The newest ids are only in memory. These bound that memory, and what a cold start reads from the journal.
const RECENT_IDS = 2048
const RECENT_BYTES = 256 * 1024
const START: Position = { segment: 1, offset: 0 }

type Found = [id: string, first: number][]

/**
 * Finds ids in one journal. The file is never synced and never believed: checksums vouch for a miss, and the journal
 * confirms a hit. Use it only while holding the thread's gate.
 */
export class IdIndex {
  readonly #disk: Disk
  readonly #path: string
  readonly #search: RunSearch
  readonly #readOnly: boolean
  #file: File | undefined
  #log: Log | undefined
  #manifest: Manifest | undefined
  /** The ids after the manifest's anchor, up to and including the frame `#newest`. */
  #recent = new Map<string, number>()
  #recentBytes = 0
  #newest: Anchor | undefined

  constructor({ disk, search, readOnly }: { disk: Disk; search: RunSearch; readOnly: boolean }, path: string) {
    this.#disk = disk
    this.#path = path
    this.#search = search
    this.#readOnly = readOnly
  }

  /** Brings the index up to the log's tip, and returns those of `ids` that the log holds. */
  async find(log: Log, ids: readonly string[]): Promise<Found> {
    if (this.#readOnly || (log !== this.#log && !holds(log, this.#newest))) this.#manifest = undefined
    this.#log = log
    // A bad checksum may only mean that another process has merged runs. After a second, the file is started afresh.
    for (let failures = 0; ; failures++) {
      try {
        if (!this.#manifest) this.#load(log, failures < 2)
        if (this.#newest?.segment !== log.tip.segment || this.#newest.end !== log.tip.end) await this.#catchUp(log, ids)
        return await this.#lookUp(log, ids)
      } catch (error) {
        this.#manifest = undefined
        if (!(error instanceof GarbledIndex)) throw error
        if (failures === 2) throw Object.assign(new Error(`${this.#path} does not keep its content`), { code: 'EIO' })
      } finally {
        this.#file?.close()
        this.#file = undefined
      }
    }
  }

  /** Takes in the frame that was just committed, which saves the next `find` from reading it back. */
  note(log: Log, ids: readonly string[], first: number, anchor: Anchor): void {
    const newest = this.#newest
    const follows = log === this.#log && newest?.segment === anchor.segment && newest.end === anchor.offset
    const bytes = this.#recentBytes + anchor.end - anchor.offset
    if (!follows || bytes >= RECENT_BYTES || this.#recent.size + ids.length >= RECENT_IDS) return
    for (const id of ids) this.#recent.set(id, first)
    this.#newest = anchor
    this.#recentBytes = bytes
  }

  readonly #open = (): File => (this.#file ??= new File(this.#disk, this.#path, this.#readOnly ? 'read' : 'create'))

  #load(log: Log, useFile: boolean): void {
    const stored = useFile && this.#disk.stat(this.#path) ? readManifest(this.#open()) : undefined
    const manifest = stored && holds(log, stored.anchor) ? stored : emptyManifest()
    if (manifest !== stored && !this.#readOnly) {
      if (this.#open().stat().size > 0) this.#open().truncate(0)
      writeManifest(this.#open(), manifest)
    }
    this.#adopt(manifest)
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
      const { first, offset, end, checksum } = frame
      for (const id of frame.labels()) if (!wanted || wanted.has(id)) this.#recent.set(id, first)
      this.#newest = { segment, offset, end, checksum }
      this.#recentBytes += end - offset
      if (this.#recentBytes < RECENT_BYTES && (wanted || this.#recent.size < RECENT_IDS)) continue
      if (wanted) this.#recentBytes = 0
      else this.#flush(this.#newest)
      await nextTurn()
    }
  }

  #flush(anchor: Anchor): void {
    const manifest = this.#manifest!
    const stored = readManifest(this.#open())
    const isOurs = stored?.seed === manifest.seed && isDeepStrictEqual(stored.anchor, manifest.anchor)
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

function holds(log: Log, anchor: Anchor | undefined): boolean {
  if (!anchor) return true
  const [[frame, segment] = []] = log.framesAt(anchor)
  return segment === anchor.segment && frame?.offset === anchor.offset && frame.checksum === anchor.checksum
}

/** An id whose frame is damaged counts as found, so that core reports the damage and does not write it again. */
async function confirm(log: Log, candidates: ReadonlyMap<number, string[]>): Promise<Found> {
  const found = new Map<string, number>()
  const pace = new Pace()
  for (const [first, ids] of [...candidates].sort(([a], [b]) => a - b)) {
    const [frame] = log.framesFrom(first)
    const held = frame && frame.first <= first ? new Set(frame.labels()) : undefined
    for (const id of ids) if (held ? held.has(id) : !found.has(id)) found.set(id, held ? frame!.first : first)
    if (pace.isDue(frame ? frame.end - frame.offset + 4096 : 0)) await nextTurn()
  }
  return [...found]
}
