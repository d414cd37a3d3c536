// A segment is a series of records. Each is a blank line, a heading, a line of tab-separated labels, and a text:
//
//   #<crc32> <generation> <first> <count> <revision> <time> <unsynced> <more> <body bytes>
//   <the frame's ids>
//   <the frame's text>
//
// The checksum covers all that follows it. A record with a count of 0 holds the thread's state: its labels are the
// format and `live` or `absent`, and its text is the header. No line of a body starts with `#`, so a reader can find
// the next record from any offset.
import { isAscii } from 'node:buffer'
import { crc32 } from 'node:zlib'
import type { File } from '../disk/file.js'

export interface Heading {
  readonly generation: number
  /** The sequence number of the record's first event; for a state, of the next event. */
  readonly first: number
  readonly count: number
  readonly revision: number
  readonly time: number
  /** How many bytes just before this record were not yet synced. All before those is known to have been committed. */
  readonly unsynced: number
  /** True if the record's commit goes on in the next record. */
  readonly more: boolean
}

const MARK = '\n#'
const CHECKED_FROM = MARK.length + 8
const HEADING_FIELDS = 8
const LONGEST_HEADING = 160
// Below the size at which both the allocator and V8 map fresh pages for each buffer or string.
const LARGEST_READ = 120 * 1024
const SMALL_TEXT_BYTES = 2048
const [LF, CR, SPACE, HASH, ZERO] = [10, 13, 32, 35, 48]

export function encodeRecord(heading: Heading, labels: readonly string[], text: string): Buffer {
  const { generation, first, count, revision, time, unsynced, more } = heading
  const line = escapeMarks(labels.join('\t'))
  const body = escapeMarks(text)
  const size = Buffer.byteLength(line) + Buffer.byteLength(body) + 2
  const fields = ` ${generation} ${first} ${count} ${revision} ${time} ${unsynced} ${more ? 1 : 0} ${size}\n`
  const bytes = Buffer.allocUnsafe(CHECKED_FROM + fields.length + size)
  bytes.write(body, CHECKED_FROM + bytes.write(`${fields}${line}\n`, CHECKED_FROM))
  bytes[bytes.length - 1] = LF
  bytes.write(MARK + crc32(bytes.subarray(CHECKED_FROM)).toString(16).padStart(8, '0'))
  return bytes
}

/** The checksum of what `encodeRecord` gave. */
export function checksumOf(record: Buffer): number {
  return Number.parseInt(record.toString('latin1', MARK.length, CHECKED_FROM), 16)
}

// Neither labels nor texts hold a CR of their own.
function escapeMarks(text: string): string {
  return text.includes('#') ? text.replace(/(?<=^|\n)#/g, '\r#') : text
}

function unescapeMarks(text: string): string {
  return text.includes('\r') ? text.replaceAll('\r', '') : text
}

/** Bytes of a segment. Decoding has a high cost a call, so small texts are sliced from one decoding of all. */
class Stretch {
  readonly bytes: Buffer
  readonly #buffer: ArrayBufferLike
  readonly #start: number
  /** Null if the bytes are not all their own characters. */
  #text: string | null | undefined

  constructor(bytes: Buffer) {
    this.bytes = bytes
    this.#buffer = bytes.buffer
    this.#start = bytes.byteOffset
  }

  checksum(from: number, to: number): number {
    return crc32(new Uint8Array(this.#buffer, this.#start + from, Math.max(Math.min(to, this.bytes.length) - from, 0)))
  }

  endOfLine(from: number): number {
    return this.#text ? this.#text.indexOf('\n', from) : this.bytes.indexOf(LF, from)
  }

  decode(from: number, to: number): string {
    const { bytes } = this
    if (to - from > SMALL_TEXT_BYTES) return unescapeMarks(bytes.toString('utf8', from, to))
    if (this.#text === undefined) this.#text = isAscii(bytes) && !bytes.includes(CR) ? bytes.toString('latin1') : null
    return this.#text?.slice(from, to) ?? unescapeMarks(bytes.toString('utf8', from, to))
  }
}

/** A record whose checksum holds. Its body is decoded on demand. */
export class StoredRecord implements Heading {
  readonly generation: number
  readonly first: number
  readonly count: number
  readonly revision: number
  readonly time: number
  readonly unsynced: number
  readonly more: boolean
  readonly checksum: number
  readonly offset: number
  readonly end: number
  readonly #stretch: Stretch
  readonly #bodyStart: number
  readonly #bodyEnd: number

  constructor({ fields, checksum, length, size }: ParsedHeading, stretch: Stretch, at: number, offset: number) {
    this.generation = fields[0]!
    this.first = fields[1]!
    this.count = fields[2]!
    this.revision = fields[3]!
    this.time = fields[4]!
    this.unsynced = fields[5]!
    this.more = fields[6] === 1
    this.checksum = checksum
    this.offset = offset
    this.end = offset + size
    this.#stretch = stretch
    this.#bodyStart = at + length
    this.#bodyEnd = at + size - 1
  }

  labels(): string[] {
    // The index keeps labels, and a slice would keep the whole stretch with it.
    const end = this.#stretch.endOfLine(this.#bodyStart)
    const line = unescapeMarks(this.#stretch.bytes.toString('utf8', this.#bodyStart, end))
    return line === '' ? [] : line.split('\t')
  }

  text(): string {
    return this.#stretch.decode(this.#stretch.endOfLine(this.#bodyStart) + 1, this.#bodyEnd)
  }
}

interface ParsedHeading {
  readonly fields: number[]
  readonly checksum: number
  /** Bytes of the heading, and of the whole record. */
  readonly length: number
  readonly size: number
}

// By hand, since this runs once an event when a thread that was written singly is replayed.
function parseHeading(bytes: Buffer, start: number): ParsedHeading | undefined {
  if (bytes[start] !== LF || bytes[start + 1] !== HASH) return undefined
  let at = start + MARK.length
  let checksum = 0
  for (; at < start + CHECKED_FROM; at++) {
    const byte = bytes[at]!
    checksum = checksum * 16 + (byte >= 48 && byte <= 57 ? byte - 48 : byte >= 97 && byte <= 102 ? byte - 87 : NaN)
  }
  const fields: number[] = []
  while (fields.length < HEADING_FIELDS) {
    if (bytes[at++] !== SPACE) return undefined
    let value = 0
    for (let digit = bytes[at]! - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at]! - ZERO)
      value = value * 10 + digit
    fields.push(value)
  }
  if (bytes[at++] !== LF) return undefined
  return { fields, checksum, length: at - start, size: at - start + fields[HEADING_FIELDS - 1]! }
}

/** Yields the intact records that lie between two offsets and start before `startsBefore`, passing over damage. */
export function* readRecords(file: File, from: number, to: number, startsBefore = to): Generator<StoredRecord> {
  let bytes: Buffer = Buffer.alloc(0)
  let stretch = new Stretch(bytes)
  let base = from
  // Reads start small, for those who want one record, and grow for those who go on.
  let readAhead = 2048
  const hold = (offset: number, length: number) => {
    if (Math.min(offset + length, to) <= base + bytes.length) return
    const wanted = Math.min(Math.max(length, readAhead), to - offset)
    bytes = file.read(offset, wanted)
    stretch = new Stretch(bytes)
    base = offset
    readAhead = Math.min(wanted * 3, LARGEST_READ)
    if (bytes.length < wanted) to = offset + bytes.length
  }

  for (let offset = from; offset < to && offset < startsBefore; ) {
    hold(offset, LONGEST_HEADING)
    const heading = parseHeading(bytes, offset - base)
    if (heading && offset + heading.size <= to) {
      hold(offset, heading.size)
      const at = offset - base
      if (stretch.checksum(at + CHECKED_FROM, at + heading.size) === heading.checksum) {
        yield new StoredRecord(heading, stretch, at, offset)
        offset += heading.size
        continue
      }
    }
    const next = bytes.indexOf(MARK, offset - base + 1)
    offset = next >= 0 ? base + next : Math.max(offset + 1, base + bytes.length - 1)
  }
}

export function firstRecord(file: File, from: number, to: number, startsBefore = to): StoredRecord | undefined {
  return readRecords(file, from, to, startsBefore).next().value ?? undefined
}
