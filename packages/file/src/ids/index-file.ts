// `journal.index` is a line of JSON, the manifest, and from 4 KiB on a stack of runs, the largest first.
import { randomInt } from 'node:crypto'
import { endianness } from 'node:os'
import type { File } from '../disk/file.js'
import { decodeChecked, encodeChecked } from '../format/checked-json.js'
import type { LogPlace } from '../log/log.js'
import { endOfRun, mergePairs, readRun, type SortedRun, sortedPairs, writeRun } from './run.js'

/** A frame, named so that the same place in another history does not pass for it. */
export interface Anchor extends LogPlace {
  readonly end: number
  readonly checksum: number
}

export interface Manifest {
  readonly byteOrder: string
  /** Random, so that no one can choose ids that collide. */
  readonly seed: number
  /** The last frame that the runs cover. */
  readonly anchor?: Anchor | undefined
  readonly runs: readonly SortedRun[]
}

const MANIFEST_BYTES = 4096
// A merge is made in memory, so runs stop growing here for as long as the manifest has room for more of them.
const LARGEST_RUN = 2 ** 21
const MOST_RUNS = 48

export function emptyManifest(): Manifest {
  return { byteOrder: endianness(), seed: randomInt(2 ** 31), runs: [] }
}

export function readManifest(file: File): Manifest | undefined {
  const bytes = file.read(0, MANIFEST_BYTES)
  const manifest = decodeChecked<Manifest>(bytes.subarray(0, bytes.indexOf('\n') + 1))
  return manifest?.byteOrder === endianness() ? manifest : undefined
}

/** Pushes `ids` as a run, merged in place with the runs on top that are not much larger. */
export function addRun(file: File, manifest: Manifest, ids: ReadonlyMap<string, number>, anchor: Anchor): Manifest {
  const runs = [...manifest.runs]
  let pairs = sortedPairs(ids, manifest.seed)
  for (let top = runs.at(-1); top; top = runs.at(-1)) {
    const entries = pairs.length / 2
    const isDue = top.entries < entries * 2 && top.entries + entries <= LARGEST_RUN
    if (!isDue && runs.length < MOST_RUNS) break
    pairs = mergePairs(readRun(file, runs.pop()!), pairs)
  }
  if (pairs.length > 0) runs.push(writeRun(file, runs.length > 0 ? endOfRun(runs.at(-1)!) : MANIFEST_BYTES, pairs))
  const next = { ...manifest, anchor, runs }
  file.write(0, encodeChecked(next))
  return next
}
