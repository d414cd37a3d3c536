// A head is three blocks (the summary, the rest of its fields, the tail's id entries), then the tail's packs and frames.
import { CorruptEventError } from '@journal/core'
import { type ThreadKey, type ThreadState, UNUSED_THREAD } from '@journal/core/store'
import { BLOCK_OVERHEAD, block, checkFormat, jsonBlock, PREAMBLE, readBlock } from './blocks.js'
import { folderOf } from './layout.js'
import { emptyLog, type Log } from './log.js'

/** What a listing needs. It comes first, so that it can be fetched alone. */
export interface Summary {
  /** Absent until the thread's first write. */
  readonly key?: ThreadKey | undefined
  readonly state: ThreadState
}

/** Names one commit. */
export type Receipt = readonly [version: number, token: string]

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

export function encodeHead({ key, state, version, receipts, forgotten, discarded, log }: Head): Buffer {
  const { packs, loose, entries, ...tail } = log.tail
  const rest = { version, receipts, forgotten, discarded, log: { ...log, tail }, packBytes: packs.length }
  return Buffer.concat([PREAMBLE, jsonBlock({ key, state }), jsonBlock(rest), block(entries), packs, loose])
}

/** Returns `undefined` if the bytes do not hold all of it. */
export function decodeSummary(start: Buffer): Summary | undefined {
  checkFormat(start)
  const content = readBlock(start, PREAMBLE.length)
  return content && JSON.parse(content.toString())
}

export function decodeHead(objectKey: string, bytes: Buffer): Head {
  checkFormat(bytes)
  let offset = PREAMBLE.length
  const nextBlock = () => {
    const content = readBlock(bytes, offset)
    if (!content) throw damaged(objectKey)
    offset += BLOCK_OVERHEAD + content.length
    return content
  }
  const summary: Summary = JSON.parse(nextBlock().toString())
  const { packBytes, ...rest }: Omit<Head, keyof Summary> & { packBytes: number } = JSON.parse(nextBlock().toString())
  const entries = nextBlock()
  const looseAt = offset + packBytes
  const tail = { ...rest.log.tail, entries, packs: bytes.subarray(offset, looseAt), loose: bytes.subarray(looseAt) }
  return { ...summary, ...rest, log: { ...rest.log, tail } }
}

export function damaged(objectKey: string, { generation }: ThreadState = UNUSED_THREAD): CorruptEventError {
  return new CorruptEventError({ generation, sequenceNumber: 0 }, `the object ${objectKey} is missing or damaged.`)
}
