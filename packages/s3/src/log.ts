import type { Frame } from '@journal/core/store'
import pLimit from 'p-limit'
import { PREAMBLE } from './blocks.js'
import type { Folder } from './folder.js'
import { ENTRY_BYTES, type HashedId, hashId, positionOf } from './id-entries.js'
import { compactRuns, type Run, searchRun, uploadRun } from './id-runs.js'
import { type Node, pageOut } from './segment-tree.js'
import { EMPTY_STRETCH, extendStretch, type HashedFrame, type Stretch } from './stretch.js'

/** The frames and ids of one generation or stage. */
export interface Log {
  readonly folder: string
  /** The number of events in segments. The tail follows them. */
  readonly archived: number
  readonly segments: readonly Node[]
  readonly runs: readonly Run[]
  readonly tail: Stretch
}

/** A stretch that was uploaded and has no place yet. */
interface Segment {
  readonly count: number
  readonly size: number
  readonly run: Run
}

// Every append uploads the tail again, and every segment costs a replay one request.
const TAIL_FRAMES = 200
const TAIL_BYTES = 32 << 10
const TAIL_SIZE = 512 << 10
// A larger addition goes into segments of its own, which stay good after a lost race.
const MAX_JOINED_BYTES = 256 << 10
const SEGMENT_BYTES = 1 << 20
const PARALLEL_UPLOADS = 8

export function emptyLog(folder: string): Log {
  return { folder, archived: 0, segments: [], runs: [], tail: EMPTY_STRETCH }
}

export function lengthOf(log: Log): number {
  return log.archived + log.tail.count
}

/** The position of each of the ids that the log holds. */
export async function findIds(folder: Folder, log: Log, ids: readonly HashedId[]): Promise<Map<string, number>> {
  const found = new Map<string, number>()
  if (ids.length === 0) return found
  const tail = { bytes: log.tail.entries, base: log.archived }
  for (const id of ids) {
    const position = positionOf(tail, id)
    if (position !== undefined) found.set(id.id, position)
  }
  await Promise.all(log.runs.map((run) => searchRun(folder, run, ids, found)))
  return found
}

/** Frames on their way into a log, perhaps over several tries. */
export class Addition {
  readonly ids: readonly HashedId[]
  readonly #frames: readonly HashedFrame[]
  readonly #lasting: Folder
  #segments: Segment[] | undefined

  /** What serves every try is uploaded through `lasting`. */
  constructor(frames: readonly Frame[], lasting: Folder) {
    this.#frames = frames.map(({ count, text, ids }) => ({ count, text, ids: ids.map(hashId) }))
    this.ids = this.#frames.flatMap((frame) => frame.ids)
    this.#lasting = lasting
  }

  /** Uploads what the longer log needs, and returns it. */
  async addTo(log: Log, folder: Folder): Promise<Log> {
    if (this.#frames.reduce((sum, frame) => sum + sizeOf(frame), 0) <= MAX_JOINED_BYTES) {
      const tail = await extendStretch(log.tail, this.#frames)
      return isFull(tail) ? archive(folder, log, [await upload(folder, tail)]) : { ...log, tail }
    }
    this.#segments ??= await pLimit(PARALLEL_UPLOADS).map(cutIntoSegments(this.#frames), async (frames) =>
      upload(this.#lasting, await extendStretch(EMPTY_STRETCH, frames)),
    )
    return archive(
      folder,
      log,
      log.tail.count > 0 ? [await upload(folder, log.tail), ...this.#segments] : this.#segments,
    )
  }
}

function isFull({ frameCount, size, packs, loose, entries }: Stretch): boolean {
  return frameCount >= TAIL_FRAMES || size >= TAIL_SIZE || packs.length + loose.length + entries.length >= TAIL_BYTES
}

async function upload(folder: Folder, { count, size, packs, loose, entries }: Stretch): Promise<Segment> {
  return { count, size, run: await uploadRun(folder, [PREAMBLE, packs, loose], entries) }
}

/** Replaces the tail with the segments, which start with its frames. */
async function archive(folder: Folder, log: Log, added: readonly Segment[]): Promise<Log> {
  const nodes = [...log.segments]
  const allRuns = [...log.runs]
  let { archived } = log
  for (const { count, size, run } of added) {
    nodes.push([run.name, 0, archived + 1, count, run.offset, size])
    if (run.count > 0) allRuns.push({ ...run, base: archived })
    archived += count
  }
  const [segments, runs] = await Promise.all([pageOut(folder, nodes), compactRuns(folder, allRuns)])
  return { folder: log.folder, archived, segments, runs, tail: EMPTY_STRETCH }
}

function cutIntoSegments(frames: readonly HashedFrame[]): HashedFrame[][] {
  const segments: HashedFrame[][] = []
  let size = Infinity
  for (const frame of frames) {
    size += sizeOf(frame)
    if (size <= SEGMENT_BYTES) segments.at(-1)!.push(frame)
    else {
      segments.push([frame])
      size = sizeOf(frame)
    }
  }
  return segments
}

function sizeOf({ text, ids }: HashedFrame): number {
  return text.length + ids.length * ENTRY_BYTES
}
