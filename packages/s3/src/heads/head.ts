// A head is three blocks (the summary, the rest of its fields, the tail's id entries), then the tail's packs and frames.
import { CorruptEventError } from '@journal/core'
import {
  assertUsable,
  exactFormat,
  pendingMigrations,
  type StoredFormat,
  type ThreadKey,
  type ThreadState,
  UNUSED_THREAD,
} from '@journal/core/store'
import { BLOCK_OVERHEAD, block, checkFormat, FORMAT, jsonBlock, PREAMBLE, readBlock } from '../format/blocks.js'
import { folderOf } from '../format/layout.js'
import { MIGRATIONS } from '../format/migrations.js'
import { emptyLog, type Log } from '../log/log.js'

/** What a listing needs. It comes first, so that it can be fetched alone. */
export interface Summary {
  /** Absent until the thread's first write. */
  readonly key?: ThreadKey | undefined
  readonly state: ThreadState
  /** Absent if it is this release's. */
  readonly format?: StoredFormat | undefined
}

/** Names one commit. */
type Receipt = readonly [version: number, token: string]

/** The one object of a thread that changes. A stage's progress has the same form, and uses only the log. */
export interface Head extends Summary {
  /** Rises with every commit, so that no body, and with it no ETag, comes twice. */
  readonly version: number
  /** Commits whose writers may not know yet that they succeeded, oldest first. */
  readonly receipts: readonly Receipt[]
  /** The newest version whose receipt was dropped for lack of room. */
  readonly forgotten: number
  /** The folders of stages that must not be swapped in, because their objects are being removed. */
  readonly discarded: readonly string[]
  readonly log: Log
}

export const UNUSED_HEAD: Head = {
  state: UNUSED_THREAD,
  version: 0,
  receipts: [],
  forgotten: 0,
  discarded: [],
  log: emptyLog(folderOf(1)),
}

export function isOutdated({ format }: Head): boolean {
  return format !== undefined && format.version < FORMAT
}

export function assertWritable(objectKey: string, { format }: Head): void {
  if (format) assertUsable(format, FORMAT, 'write', `The object ${objectKey}`)
}

/** The head as this release writes it. A later format is kept. */
export function upgraded(head: Head): Head {
  return isOutdated(head) ? { ...head, format: undefined } : head
}

/** Fields that a later release adds to the second block are carried through. */
export function encodeHead({ key, state, format, log, ...fields }: Head): Buffer {
  const { packs, loose, entries, ...tail } = log.tail
  const rest = { ...fields, log: { ...log, tail }, packBytes: packs.length }
  return Buffer.concat([PREAMBLE, jsonBlock({ key, state, format }), jsonBlock(rest), block(entries), packs, loose])
}

/** Returns `undefined` if the bytes do not hold all of it. */
export function decodeSummary(objectKey: string, start: Buffer): Summary | undefined {
  const oldestReader = checkFormat(start, objectKey) ?? FORMAT
  const content = readBlock(start, PREAMBLE.length)
  if (!content) return undefined
  const summary: Summary = JSON.parse(content.toString())
  if (summary.format) assertUsable(summary.format, FORMAT, 'read', `The object ${objectKey}`)
  if (summary.format || oldestReader === FORMAT) return summary
  const state = pendingMigrations(MIGRATIONS, oldestReader).reduce((state, { apply }) => apply(state), summary.state)
  return { ...summary, state, format: exactFormat(oldestReader) }
}

export function decodeHead(objectKey: string, bytes: Buffer): Head {
  const summary = decodeSummary(objectKey, bytes)
  if (!summary) throw damaged(objectKey)
  let offset = PREAMBLE.length + BLOCK_OVERHEAD + bytes.readUInt32BE(PREAMBLE.length)
  const nextBlock = () => {
    const content = readBlock(bytes, offset)
    if (!content) throw damaged(objectKey)
    offset += BLOCK_OVERHEAD + content.length
    return content
  }
  const { packBytes, ...rest }: Omit<Head, keyof Summary> & { packBytes: number } = JSON.parse(nextBlock().toString())
  const entries = nextBlock()
  const looseAt = offset + packBytes
  const tail = { ...rest.log.tail, entries, packs: bytes.subarray(offset, looseAt), loose: bytes.subarray(looseAt) }
  return { ...summary, ...rest, log: { ...rest.log, tail } }
}

export function damaged(objectKey: string, { generation }: ThreadState = UNUSED_THREAD): CorruptEventError {
  return new CorruptEventError({ generation, sequenceNumber: 0 }, `the object ${objectKey} is missing or damaged.`)
}
