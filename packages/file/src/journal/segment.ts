import { join, sep } from 'node:path'
import type { Frame, ThreadState } from '@journal/core/store'
import type { Disk } from '../disk/disk.js'
import { unlessMissing } from '../disk/faults.js'
import { type File, writeWhole } from '../disk/file.js'
import { FORMAT, refuseNewer } from '../format.js'
import { encodeRecord, firstRecord, type StoredRecord } from './record.js'

/** A segment of this size takes no further commit. Part of the format: only a full segment can have a successor. */
export const SEGMENT_BYTES = 4 * 1024 * 1024
const SCAN_BYTES = 4096

/** Where a journal ends, and the thread's state there. */
export interface Tip {
  readonly state: ThreadState
  /** The last segment, by the sequence number in its name. */
  readonly segment: number
  /** The offset after the last commit. */
  readonly end: number
  /** The offset up to which the segment is synced. Below `end` only with relaxed durability. */
  readonly synced: number
}

export function segmentPath(directory: string, segment: number): string {
  return `${directory}${sep}segment-${String(segment).padStart(20, '0')}.events`
}

export function listSegments(disk: Disk, directory: string): number[] {
  const names = unlessMissing(() => disk.list(directory)) ?? []
  return names
    .flatMap((name) => /^segment-(\d{20})\.events$/.exec(name)?.slice(1).map(Number) ?? [])
    .sort((a, b) => a - b)
}

/** The records of one commit: its frames, then the state if that has changed. The last record completes it. */
export function* encodeCommit(before: ThreadState, frames: readonly Frame[], after: ThreadState, unsynced: number) {
  const { generation, revision } = before
  const endsWithState = after.revision !== revision || frames.length === 0
  let first = before.sequence + 1
  for (let index = 0; index < frames.length; index++) {
    const { count, ids, text } = frames[index]!
    const more = endsWithState || index < frames.length - 1
    const bytes = encodeRecord({ generation, first, count, revision, time: after.updatedAt, unsynced, more }, ids, text)
    yield bytes
    first += count
    unsynced += bytes.length
  }
  if (endsWithState) yield encodeState(after, unsynced)
}

function encodeState({ generation, sequence, revision, header, live, updatedAt }: ThreadState, unsynced: number) {
  const heading = { generation, first: sequence + 1, count: 0, revision, time: updatedAt, unsynced, more: false }
  return encodeRecord(heading, [`format ${FORMAT}`, live ? 'live' : 'absent'], header)
}

/** Reads a record that holds a state. */
export function decodeState(record: StoredRecord, path: string): Pick<ThreadState, 'header' | 'live'> {
  const [format, presence] = record.labels()
  refuseNewer(Number(format?.split(' ')[1]), path)
  return { header: record.text(), live: presence === 'live' }
}

/** Adds the segment that follows `state`. It opens with that state, so the last segment alone tells the whole of it. */
export async function createSegment(disk: Disk, directory: string, state: ThreadState, frames: readonly Frame[] = []) {
  const segment = state.sequence + 1
  const records = [encodeState(state, 0), ...(frames.length > 0 ? encodeCommit(state, frames, state, 0) : [])]
  const end = await writeWhole(disk, segmentPath(directory, segment), join(directory, 'draft'), records)
  return { state, segment, end, synced: end } satisfies Tip
}

/** Bisects a segment for an offset at or shortly before the frame that holds `sequence`. */
export function seek(file: File, size: number, sequence: number): number {
  let low = 0
  for (let high = size; high - low > SCAN_BYTES; ) {
    const middle = Math.floor((low + high) / 2)
    const record = firstRecord(file, middle, size, high)
    if (!record || record.first > sequence) high = middle
    else if (record.first + record.count > sequence) return record.offset
    else low = record.end
  }
  return low
}
