import type { RetryingStore } from '../access/retrying-store.js'
import { type Header, headOf, listedHeader } from '../format/header.js'
import type { ThreadKey } from '../store/session-store.js'
import { joinKey } from '../store/thread-state.js'
import { checkKey, SESSION_RECORD } from '../values/address.js'
import type { Cursor, JsonObject } from '../values/event-types.js'
import type { Origin } from '../values/pin.js'
import { entriesOf, foreignToken, type ListEntry, Listing, type ListingPlace } from './listing.js'

export interface ThreadDescriptor {
  sessionId: string
  threadId: string
  head: Cursor
  /** Epoch milliseconds, like `updatedAt`, which is the time of the last write. */
  createdAt: number
  updatedAt: number
  metadata: JsonObject
  /** Set if its header cannot be read, being damaged or from a newer release. Its metadata is then missing. */
  damaged?: true
}

export interface SessionDescriptor {
  sessionId: string
  threadCount: number
  /** The earliest `createdAt` and the latest `updatedAt` among its metadata and its threads. */
  createdAt: number
  updatedAt: number
  metadata: JsonObject
  /** With the order `'recent'`: the time of its last event, or of its creation while it has none. */
  activeAt?: number
  /** Set if one of its threads, or its metadata, is `damaged`. */
  damaged?: true
}

export interface ThreadsOptions {
  /** Absent means every session of the namespace. */
  sessionId?: string | undefined
  /** `'newest'` is by creation and `'recent'` by the last event, latest first. Both need a `sessionId`. */
  order?: 'newest' | 'recent' | undefined
  signal?: AbortSignal | undefined
}

export interface SessionsOptions {
  /** Only sessions whose id starts with this. */
  prefix?: string | undefined
  /** Latest first, by the last event of any of a session's threads, to about a second. */
  order?: 'recent' | undefined
  signal?: AbortSignal | undefined
}

export function describeThread(
  { key, state }: ListEntry,
  header: Header | undefined,
  origin?: Origin,
): ThreadDescriptor {
  const { createdAt = state.updatedAt, metadata = {} } = header ?? {}
  const { sessionId, threadId } = key
  const descriptor = {
    sessionId,
    threadId,
    head: headOf(state, origin),
    createdAt,
    updatedAt: state.updatedAt,
    metadata,
  }
  return header ? descriptor : { ...descriptor, damaged: true }
}

export function describeListed(backend: RetryingStore, entry: ListEntry): ThreadDescriptor {
  return describeThread(entry, listedHeader(entry.state), { name: joinKey(entry.key), store: backend.store })
}

export function listThreads(
  backend: RetryingStore,
  namespace: string,
  { sessionId, signal }: Omit<ThreadsOptions, 'order'>,
): Listing<ThreadDescriptor> {
  return new Listing('threads', async function* (position, limit) {
    const after = position && keyAt(namespace, position)
    if (after && sessionId !== undefined && after.sessionId !== sessionId) throw foreignToken()
    for await (const entries of entriesOf(backend, { namespace, sessionId, liveOnly: true, after, limit }, signal)) {
      yield entries
        .filter(({ key, state }) => state.live && key.threadId !== SESSION_RECORD)
        .map((entry) => ({ item: describeListed(backend, entry), position: positionOf(entry.key) }))
    }
  })
}

export function listSessions(
  backend: RetryingStore,
  namespace: string,
  { prefix = '', sessionId, signal }: SessionsOptions & { sessionId?: string },
): Listing<SessionDescriptor> {
  return new Listing('sessions', async function* (position, limit) {
    const after = position && (await keyIn(backend, namespace, position, signal))
    if (after && !after.sessionId.startsWith(prefix)) throw foreignToken()
    const request = { namespace, sessionId, sessionPrefix: prefix || undefined, liveOnly: true, after, limit }
    // The last session of a page may go on in the next.
    let open: { item: SessionDescriptor; position: ListingPlace } | undefined
    for await (const entries of entriesOf(backend, request, signal)) {
      const complete = []
      for (const entry of entries) {
        const { key, state } = entry
        if (!state.live || !key.sessionId.startsWith(prefix) || key.sessionId === after?.sessionId) continue
        const part = sessionPart(entry)
        if (!part) continue
        const earlier = open?.item.sessionId === key.sessionId ? open.item : undefined
        if (open && !earlier) complete.push(open)
        open = { item: earlier ? combine(earlier, part) : part, position: [key.sessionId] }
      }
      yield complete
    }
    if (open) yield [open]
  })
}

/** A token names only its session, since whoever may list sessions need not be allowed to know their threads. */
async function keyIn(
  backend: RetryingStore,
  namespace: string,
  position: ListingPlace,
  signal: AbortSignal | undefined,
) {
  const { sessionId } = keyAt(namespace, [position[0]!, SESSION_RECORD])
  for await (const [entry] of entriesOf(backend, { namespace, sessionId, liveOnly: false, limit: 1 }, signal)) {
    if (entry) return entry.key
  }
  throw foreignToken()
}

/** From all the live entries of one session. */
export function describeSession(entries: readonly ListEntry[]): SessionDescriptor | undefined {
  const parts = entries.flatMap((entry) => sessionPart(entry) ?? [])
  return parts.length > 0 ? parts.reduce(combine) : undefined
}

function sessionPart(entry: ListEntry): SessionDescriptor | undefined {
  const { sessionId, threadId, head, metadata, ...rest } = describeThread(entry, listedHeader(entry.state))
  if (threadId !== SESSION_RECORD) return { sessionId, threadCount: 1, ...rest, metadata: {} }
  return rest.damaged || Object.keys(metadata).length > 0 ? { sessionId, threadCount: 0, ...rest, metadata } : undefined
}

function combine(session: SessionDescriptor, part: SessionDescriptor): SessionDescriptor {
  return {
    sessionId: session.sessionId,
    threadCount: session.threadCount + part.threadCount,
    createdAt: Math.min(session.createdAt, part.createdAt),
    updatedAt: Math.max(session.updatedAt, part.updatedAt),
    metadata: part.threadCount === 0 ? part.metadata : session.metadata,
    ...((session.damaged || part.damaged) && { damaged: true }),
  }
}

function positionOf({ sessionId, threadId }: ThreadKey): ListingPlace {
  return [sessionId, threadId]
}

// The namespace is never taken from a token, so a token cannot reach into another.
function keyAt(namespace: string, [sessionId, threadId]: ListingPlace): ThreadKey {
  return checkKey({ namespace, sessionId, threadId } as ThreadKey)
}
