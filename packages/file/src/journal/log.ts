import type { ReadRequest, StoredFrame } from '@journal/core/store'
import type { Disk, OpenMode } from '../disk/disk.js'
import { File } from '../disk/file.js'
import { readRecords, type StoredRecord } from './record.js'
import { listSegments, SEGMENT_BYTES, seek, segmentPath, type Tip } from './segment.js'

export interface Position {
  readonly segment: number
  readonly offset: number
}

/** The segments of one generation up to a tip, with the last one held open. */
export class Log {
  readonly file: File
  readonly path: string
  tip: Tip
  readonly #disk: Disk
  readonly #directory: string
  #inode: number | undefined
  #segments: number[] | undefined
  /** Where the last read stopped, which is where the next usually starts. */
  #bookmark: (Position & { readonly sequence: number }) | undefined

  constructor(disk: Disk, directory: string, tip: Tip, mode: OpenMode) {
    this.#disk = disk
    this.#directory = directory
    this.path = segmentPath(directory, tip.segment)
    this.tip = tip
    this.file = new File(disk, this.path, mode)
  }

  /** The size of the open segment, or `undefined` if it is no longer the last of the journal. */
  sizeIfLast({ state, segment, end } = this.tip): number | undefined {
    // While the file is open, no other can have its inode.
    this.#inode ??= this.file.stat().ino
    const stats = this.#disk.stat(this.path)
    if (stats?.ino !== this.#inode) return undefined
    const mayHaveSuccessor = end >= SEGMENT_BYTES && state.sequence >= segment
    return mayHaveSuccessor && this.#disk.stat(segmentPath(this.#directory, state.sequence + 1))
      ? undefined
      : stats.size
  }

  read({ after, through, maxBytes }: Omit<ReadRequest, 'key'>): StoredFrame[] {
    const frames: StoredFrame[] = []
    const last = Math.min(through, this.tip.state.sequence)
    let size = 0
    if (after >= last) return frames
    for (const record of this.framesFrom(after + 1)) {
      const { first, count } = record
      if (first > last) break
      const text = record.text()
      frames.push({ first, count, text })
      size += text.length
      if (size >= maxBytes || first + count > last) break
    }
    return frames
  }

  /** Yields the intact frames in order, from the one that holds `sequence`. */
  *framesFrom(sequence: number): Generator<StoredRecord> {
    const bookmark = this.#bookmark?.sequence === sequence ? this.#bookmark : undefined
    let reached = 0
    for (const { segment, file, size } of this.#open(sequence)) {
      const offset =
        bookmark?.segment === segment ? bookmark.offset : segment >= sequence ? 0 : seek(file, size, sequence)
      for (const record of readRecords(file, offset, size)) {
        const next = record.first + record.count
        if (!this.#isFrame(record) || next <= sequence || record.first < reached) continue
        reached = next
        this.#bookmark = { segment, offset: record.end, sequence: next }
        yield record
      }
    }
  }

  /** Yields the intact frames from a place in a segment on, each with its segment. */
  *framesAt(position: Position): Generator<readonly [StoredRecord, number]> {
    for (const { segment, file, size } of this.#open(position.segment)) {
      for (const record of readRecords(file, segment === position.segment ? position.offset : 0, size)) {
        if (this.#isFrame(record)) yield [record, segment]
      }
    }
  }

  #isFrame({ generation, count }: StoredRecord): boolean {
    return count > 0 && generation === this.tip.state.generation
  }

  /** Opens one segment after another, from the one that holds `sequence`. */
  *#open(sequence: number): Generator<{ segment: number; file: File; size: number }> {
    const { segment: last, end } = this.tip
    if (sequence < last) {
      const earlier = (this.#segments ??= listSegments(this.#disk, this.#directory).filter((segment) => segment < last))
      const start = earlier.findLastIndex((segment) => segment <= sequence)
      for (const segment of earlier.slice(Math.max(start, 0))) {
        const file = File.openIfThere(this.#disk, segmentPath(this.#directory, segment), 'read')
        try {
          if (file) yield { segment, file, size: file.stat().size }
        } finally {
          file?.close()
        }
      }
    }
    yield { segment: last, file: this.file, size: end }
  }
}
