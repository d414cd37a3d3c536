import { CorruptEventError, InvalidArgumentError, InvalidEventError } from '../errors.js'
import type { Condition, ThreadState } from '../store/session-store.js'
import type { Cursor, JsonObject, Marks } from '../values/event-types.js'
import { isPlainObject, JsonCopier, parseJson, tooLarge } from '../values/json.js'
import { exceedsBytes, MAX_MARKS_BYTES, MAX_METADATA_BYTES } from '../values/limits.js'
import { type Origin, pinned } from '../values/pin.js'
import { randomText } from './tokens.js'
import { assertUsable, HEADER_FORMAT, newerFormat } from './versions.js'

/**
 * What core keeps about a thread, stored as the opaque `ThreadState.header`. Fields at their default are left out.
 * Fields that a later release adds are carried through every change but a delete.
 */
export interface Header {
  /** The lowest format that a release must know to read the thread. */
  readonly format?: number | undefined
  /** The same to write it, if that is higher: for a field that a writer must not ignore. */
  readonly oldestWriter?: number | undefined
  readonly createdAt?: number | undefined
  readonly metadata?: JsonObject | undefined
  readonly marks?: Marks | undefined
  /** The last generation that a delete ended. */
  readonly deleted?: number | undefined
  /** Labels of the threads that were derived from this one and may still exist. */
  readonly derived?: readonly string[] | undefined
  /** Set on a derived thread once its source is deleted: it takes no more writes. */
  readonly sealed?: boolean | undefined
  /** What a copy last left here, and where that came from. */
  readonly copied?: Receipt | undefined
  /** The token of this revision. */
  readonly write?: string | undefined
  /** The tokens of the latest revisions, newest last, by which a writer that lost a reply finds its own. */
  readonly writes?: readonly string[] | undefined
}

/** A digest of the thread as it was left; then the source's `deleted`, and its revision with that one's token. */
type Receipt = readonly [digest: number, deleted: number, revision?: number, write?: string]

const REMEMBERED_WRITES = 32
const TOKEN_LENGTH = 11
const CURRENT_START = `{"format":${HEADER_FORMAT},"write":"`

/** With an `origin`, the cursor is pinned if the store keeps fingerprints. */
export function headOf(state: ThreadState, origin?: Origin): Cursor {
  return pinned(state.generation, state.sequence, origin && state.last?.fingerprint, origin)
}

export function startOf(state: ThreadState): Cursor {
  return { generation: state.generation, sequenceNumber: 0 }
}

export function newHeaderToken(): string {
  return randomText().slice(0, TOKEN_LENGTH)
}

/** The token comes first, so that the start of a header tells it from every other. */
export function encodeHeader(header: Header, token: string): string {
  const { format, write, writes = [], ...fields } = header
  const latest = [...writes.slice(1 - REMEMBERED_WRITES), token]
  return JSON.stringify({ format: HEADER_FORMAT, write: token, ...fields, writes: latest })
}

/** For a condition that holds for this header alone, since its revision can come twice if the store goes back. */
export function headerStartOf({ header }: ThreadState): Condition['headerStart'] {
  if (header.startsWith(CURRENT_START)) return header.slice(0, CURRENT_START.length + TOKEN_LENGTH)
  // A damaged header may not be the text that the store holds.
  return header === '' || header.includes('\ufffd') || parseJson(header) === undefined ? undefined : header
}

/** Returns `undefined` for a damaged header. */
export function tryDecodeHeader(state: ThreadState): Header | undefined {
  // A thread that is unused beyond the first generation has had its tombstone purged.
  if (state.revision === 0) return state.generation > 1 ? { deleted: state.generation - 1 } : {}
  const header = parseJson(state.header)
  if (!isPlainObject(header) || typeof header.format !== 'number') return undefined
  if (header.format > HEADER_FORMAT) throw newerFormat('The thread', header.format, HEADER_FORMAT)
  return header
}

/** For listings, which one bad thread must not fail: `undefined` also for a header from a newer release. */
export function listedHeader(state: ThreadState): Header | undefined {
  try {
    return tryDecodeHeader(state)
  } catch {
    return undefined
  }
}

export function decodeHeader(state: ThreadState): Header {
  const header = tryDecodeHeader(state)
  if (!header) throw new CorruptEventError(startOf(state), "the thread's header cannot be read.")
  return header
}

/** Refuses a thread from a newer release, usually without parsing its header. */
export function checkFormat(state: ThreadState): void {
  if (!state.header.startsWith(CURRENT_START)) tryDecodeHeader(state)
}

/** Refuses a thread that a newer release has closed to this one's writes. */
export function assertWritable(state: ThreadState): void {
  const oldestWriter = state.header.includes('"oldestWriter"') ? tryDecodeHeader(state)?.oldestWriter : undefined
  if (oldestWriter === undefined) return
  assertUsable({ version: oldestWriter, oldestReader: 1, oldestWriter }, HEADER_FORMAT, 'write', 'The thread')
}

/** The token of the write that made `revision`, if the header still remembers it. */
export function writerOf(state: ThreadState, revision: number): string | undefined {
  return tryDecodeHeader(state)?.writes?.at(revision - state.revision - 1)
}

export function withMetadata(header: Header, changes: JsonObject): Header {
  return { ...header, metadata: merge(header.metadata, changes, 'The merged metadata', MAX_METADATA_BYTES) }
}

export function withMarks(header: Header, changes: Marks): Header {
  return { ...header, marks: merge(header.marks, changes, "The thread's set of marks", MAX_MARKS_BYTES) }
}

function merge(values: JsonObject | undefined, changes: JsonObject, what: string, maxBytes: number) {
  const entries = Object.entries({ ...values, ...changes }).filter(([, value]) => value !== null)
  const merged: JsonObject = Object.fromEntries(entries)
  if (exceedsBytes(JSON.stringify(merged), maxBytes)) throw tooLarge(what, maxBytes)
  return entries.length > 0 ? merged : undefined
}

/** Copies metadata or marks that came as an argument. */
export function copyValues(values: unknown, name: string): JsonObject {
  try {
    return new JsonCopier({ maxBytes: MAX_METADATA_BYTES, maxDepth: 256 }).copy(values, () => name)
  } catch (error) {
    throw error instanceof InvalidEventError ? new InvalidArgumentError(error.message) : error
  }
}
