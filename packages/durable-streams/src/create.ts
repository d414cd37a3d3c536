import { type Cursor, type Proposed, ThreadCursorConflictError } from '@journal/core'
import { type Content, contentOf, modeOf, prefixOf, sizeOf } from './content.js'
import type { StreamEvent, Streams } from './events.js'
import { asksToClose, contentTypeIn, integerHeader, mediaTypeOf, textHeader } from './headers.js'
import { lookUp, noteFork } from './lifecycle.js'
import { formatOffset, parseOffset } from './offset.js'
import { Refusal, type Reply } from './reply.js'
import { type Config, firstMarks, type Stream, tailHeaders, threadAt } from './stream.js'

/** What a PUT asks for. */
export interface Wanted {
  contentType: string | undefined
  expiry: Pick<Config, 'ttlSeconds' | 'expiresAt'> | undefined
  isClosed: boolean
  fork: { of: string; offset: string | undefined; subOffset: number } | undefined
}

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]\d\d:\d\d)$/i

export function wantedBy({ headers }: Request): Wanted {
  const ttlSeconds = integerHeader(headers, 'Stream-TTL')
  const expiresAt = textHeader(headers, 'Stream-Expires-At')
  if (expiresAt !== undefined) {
    if (ttlSeconds !== undefined) throw new Refusal(400, 'Send Stream-TTL or Stream-Expires-At, and not both.')
    if (!RFC_3339.test(expiresAt) || Number.isNaN(Date.parse(expiresAt))) {
      throw new Refusal(400, 'Stream-Expires-At must be a time with its zone, such as 2030-01-31T12:00:00Z.')
    }
  }
  const expiry = expiryOf({ ttlSeconds, expiresAt })
  return { contentType: contentTypeIn(headers), expiry, isClosed: asksToClose(headers), fork: forkIn(headers) }
}

function expiryOf({ ttlSeconds, expiresAt }: Partial<Config>): Wanted['expiry'] {
  return ttlSeconds !== undefined ? { ttlSeconds } : expiresAt !== undefined ? { expiresAt } : undefined
}

function forkIn(headers: Headers): Wanted['fork'] {
  const source = textHeader(headers, 'Stream-Forked-From')
  const offset = textHeader(headers, 'Stream-Fork-Offset')
  const subOffset = integerHeader(headers, 'Stream-Fork-Sub-Offset')
  if (source === undefined && offset === undefined && subOffset === undefined) return undefined
  if (!source?.startsWith('/')) throw new Refusal(400, "A fork needs Stream-Forked-From, with its source's path.")
  // Written as the path of a request for it would be.
  return { of: new URL(`http://localhost${source}`).pathname, offset, subOffset: subOffset ?? 0 }
}

export async function create(streams: Streams, path: string, wanted: Wanted, body: Uint8Array): Promise<Reply> {
  const found = await lookUp(streams, path)
  if (found.is === 'held') throw new Refusal(409, 'A deleted stream holds this path until its forks are deleted.')
  if (found.is === 'live') {
    const { head, marks } = found.stream
    if (!isAsWanted(found.stream, wanted)) throw new Refusal(409, 'The stream exists with other settings.')
    return { status: 200, headers: { 'content-type': marks.stream.contentType, ...tailHeaders(head, marks.closed) } }
  }

  const origin = wanted.fork && (await originOf(streams, wanted.fork, wanted.contentType))
  const inherited = origin?.source.marks.stream
  const config: Config = {
    id: crypto.randomUUID(),
    contentType: wanted.contentType ?? inherited?.contentType ?? 'application/octet-stream',
    ...(wanted.expiry ?? expiryOf(inherited ?? {})),
    ...(origin && { fork: origin.fork }),
  }
  const content = contentOf(body, modeOf(config.contentType))
  const closes = wanted.isClosed || undefined
  const events: StreamEvent[] = content || closes ? [{ type: 'STREAM_APPENDED', ...content, closes }] : []
  const thread = threadAt(streams, path)
  if (origin) await noteFork(origin.source, path, config.id)
  const options = {
    expected: found.head,
    requireMarks: { stream: null },
    setMarks: firstMarks(config, wanted.isClosed),
  }
  const { cursor } = await (origin
    ? thread.replace(copyOf(origin, events), { ...options, keepTimes: true })
    : thread.append(events, options))
  return { status: 201, headers: { 'content-type': config.contentType, ...tailHeaders(cursor, closes) } }
}

/** What a fork's request leaves out was inherited, so anything fits it. */
function isAsWanted({ marks: { stream, closed } }: Stream, { contentType, expiry, isClosed, fork }: Wanted) {
  const wantedType = contentType ?? (fork ? stream.contentType : 'application/octet-stream')
  const { ttlSeconds, expiresAt } = expiry ?? (fork ? stream : {})
  return (
    mediaTypeOf(wantedType) === mediaTypeOf(stream.contentType) &&
    ttlSeconds === stream.ttlSeconds &&
    Object.is(Date.parse(expiresAt ?? ''), Date.parse(stream.expiresAt ?? '')) &&
    isClosed === (closed ?? false) &&
    fork?.of === stream.fork?.of &&
    fork?.subOffset === stream.fork?.subOffset &&
    (fork?.offset === undefined || fork.offset === stream.fork?.offset)
  )
}

interface Origin {
  source: Stream
  fork: NonNullable<Config['fork']>
  through: Cursor
  /** What a sub-offset takes of the next append. */
  part: Content | undefined
}

async function originOf(streams: Streams, asked: NonNullable<Wanted['fork']>, contentType?: string): Promise<Origin> {
  const found = await lookUp(streams, asked.of)
  if (found.is === 'absent') throw new Refusal(404, 'There is no such stream to fork.')
  if (found.is === 'held') throw new Refusal(409, 'The stream to fork was deleted.')
  const source = found.stream
  const sourceType = source.marks.stream.contentType
  if (mediaTypeOf(contentType ?? sourceType) !== mediaTypeOf(sourceType)) {
    throw new Refusal(409, "A fork must have its source's content type.")
  }
  const fork = { ...asked, offset: asked.offset ?? formatOffset(source.head) }
  const through = parseOffset(fork.offset, source.head)
  const next = await contentAfter(source, through)
  const part = next && fork.subOffset > 0 ? prefixOf(next, fork.subOffset, modeOf(sourceType)) : undefined
  if (fork.subOffset > 0 && !part)
    throw new Refusal(400, 'Stream-Fork-Sub-Offset lies past the end of the next append.')
  return { source, fork, through, part }
}

async function contentAfter({ thread }: Stream, after: Cursor): Promise<Content | undefined> {
  try {
    for await (const { events } of thread.read({ after, batchSize: 1 })) if (sizeOf(events[0]!) > 0) return events[0]
    return undefined
  } catch (error) {
    throw error instanceof ThreadCursorConflictError ? new Refusal(400, 'The source has no such offset.') : error
  }
}

/** The copies keep their ids and times, and so their offsets. A fork inherits neither closure nor producers. */
async function* copyOf({ source, through, part }: Origin, own: StreamEvent[]): AsyncGenerator<Proposed<StreamEvent>> {
  for await (const { events } of source.thread.read({ through })) {
    for (const { type, text, base64, eventId, committedAt } of events)
      yield { type, text, base64, eventId, committedAt }
  }
  if (part) yield { type: 'STREAM_APPENDED', ...part }
  yield* own
}
