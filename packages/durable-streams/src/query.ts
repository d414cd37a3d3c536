import type { Cursor } from '@journal/core'
import { parseOffset } from './offset.js'
import { Refusal } from './reply.js'
import type { Stream } from './stream.js'

/** What a GET asks for. */
export interface Query {
  offset: string
  live: 'long-poll' | 'sse' | null
  cursor: string | null
}

/** A client that was allowed to read. */
export interface Reader {
  request: Request
  query: Query
  /** Rejects once it may not read any more. */
  reauthorize(): Promise<void>
  /** For a fault that comes after the status was sent. */
  report(error: unknown): void
}

export function queryOf({ searchParams }: URL): Query {
  const offsets = searchParams.getAll('offset')
  const live = searchParams.get('live')
  if (live !== null && live !== 'long-poll' && live !== 'sse') throw new Refusal(400, 'live must be long-poll or sse.')
  if (offsets.length > 1 || (live && offsets.length === 0)) throw new Refusal(400, 'Send one offset.')
  return { offset: offsets[0] ?? '-1', live, cursor: searchParams.get('cursor') }
}

export function startOf({ head }: Stream, { offset }: Query): Cursor {
  if (offset === 'now') return head
  if (offset === '-1') return { generation: head.generation, sequenceNumber: 0 }
  return parseOffset(offset, head)
}

const CURSOR_EPOCH = Date.UTC(2024, 9, 9)
const CURSOR_INTERVAL_MS = 20_000
const MAX_CURSOR_JITTER = 180

/** The protocol's cache key for live reads: the number of the current interval, and always past the client's. */
export function nextCacheCursor({ cursor }: Query): string {
  const current = Math.floor((Date.now() - CURSOR_EPOCH) / CURSOR_INTERVAL_MS)
  const given = /^\d{1,15}$/.test(cursor ?? '') ? Number(cursor) : -1
  return String(given < current ? current : given + 1 + Math.floor(Math.random() * MAX_CURSOR_JITTER))
}
