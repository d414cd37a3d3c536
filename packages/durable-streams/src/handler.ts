import { type Journal, JournalClosedError } from '@journal/core'
import { onAbort, retrying } from '@journal/core/layer'
import { assertAuthorized, type Handler, type JournalSource } from '@journal/http'
import { isServerFault, journalHandler, readBody } from '@journal/http/layer'
import { append, postedBy } from './append.js'
import { assertMayPost, headersFor, METHODS, preflight } from './browsers.js'
import { readChunk } from './chunks.js'
import { create, wantedBy } from './create.js'
import { streamsIn } from './events.js'
import { open, remove } from './lifecycle.js'
import { type Settings, type StreamAccess, type StreamsHandlerOptions, settingsOf } from './options.js'
import { Producers } from './producers.js'
import { queryOf, type Reader, startOf } from './query.js'
import { describe, replyWith, waitForChunk } from './read.js'
import { Refusal, type Reply } from './reply.js'
import { serverSentEvents } from './sse.js'
import { RACES, renew } from './stream.js'
import { sweepIfDue } from './sweep.js'

const ACTIONS = new Map<string, StreamAccess['action']>([
  ['GET', 'read'],
  ['HEAD', 'read'],
  ['PUT', 'create'],
  ['POST', 'append'],
  ['DELETE', 'delete'],
])

/**
 * A Durable Streams server for anything that speaks `Request` and `Response`. Any number of them can share a store.
 * @example
 * import { createStreamsHandler } from '@journal/durable-streams'
 * import { Journal, memoryStore } from '@journal/memory'
 *
 * await using journal = new Journal(memoryStore())
 * const handler = createStreamsHandler(journal, { authorize: ({ path }) => path.startsWith('/demo/') })
 * console.log((await handler(new Request('http://localhost/demo/answer-1', { method: 'PUT' }))).status) // 201
 */
export function createStreamsHandler(source: JournalSource, options: StreamsHandlerOptions): Handler {
  const settings = settingsOf(options)
  const { authorize, allowOrigins, maxBodyBytes, sweepIntervalMs, onError } = settings
  const producers = new Producers()
  let needsTimer = typeof source !== 'function'

  function sweep(journal: Journal<any>, request: Request): void {
    sweepIfDue(journal, sweepIntervalMs).catch(
      (error) => error instanceof JournalClosedError || onError(error, request),
    )
  }

  /** It starts with the first request, so that making a handler does nothing. */
  function keepSweeping(journal: Journal<any>, request: Request): void {
    needsTimer = false
    const timer = setInterval(sweep, sweepIntervalMs / 4, journal, request)
    timer.unref?.()
    onAbort(journal.thread({ sessionId: 'any', threadId: 'any' }).closed, () => clearInterval(timer))
  }

  async function serve(request: Request, journalOf: () => Promise<Journal<any>>): Promise<Reply | Response> {
    if (request.method === 'OPTIONS') return preflight(request)
    const action = ACTIONS.get(request.method)
    if (!action) throw new Refusal(405, `A stream takes only ${METHODS}.`, { allow: METHODS })
    const url = new URL(request.url)
    const path = url.pathname
    const journal = await journalOf()
    const streams = streamsIn(journal)
    const access = { request, journal, action, path }
    await assertAuthorized(authorize, access)
    if (needsTimer) keepSweeping(journal, request)

    if (action === 'append') {
      assertMayPost(request, allowOrigins)
      return append(streams, path, postedBy(request, await readBody(request, maxBodyBytes)), producers)
    }
    if (action === 'create') {
      const wanted = wantedBy(request)
      if (wanted.fork) await assertAuthorized(authorize, { ...access, action: 'read', path: wanted.fork.of })
      const body = await readBody(request, maxBodyBytes)
      const { status, headers } = await retrying(RACES, () => create(streams, path, wanted, body))
      if (wanted.expiry || wanted.fork) sweep(journal, request)
      return { status, headers: { ...headers, location: status === 201 ? url.origin + path : undefined } }
    }
    return retrying(RACES, async () => {
      if (request.method === 'GET') return read(access, url, settings)
      const stream = await open(streams, path)
      if (action === 'read') return describe(stream)
      await remove(stream)
      return { status: 204 }
    })
  }

  function respond(request: Request, { status, headers, body }: Reply): Response {
    const all = { ...headersFor(request, allowOrigins) }
    for (const name in headers) if (headers[name] !== undefined) all[name] = headers[name]
    return new Response(request.method === 'HEAD' ? null : ((body as string | undefined) ?? null), {
      status,
      headers: all,
    })
  }

  return journalHandler(source, {
    name: 'createStreamsHandler',
    onError,
    async serve(request, journalOf) {
      try {
        const answer = await serve(request, journalOf)
        return answer instanceof Response ? answer : respond(request, answer)
      } catch (error) {
        if (error instanceof Refusal) return respond(request, error.reply)
        throw error
      }
    },
    refuse: ({ status, error }, request) => respond(request, new Refusal(status, error.message).reply),
  })
}

async function read(access: StreamAccess, url: URL, settings: Settings): Promise<Reply | Response> {
  const { request, journal, path } = access
  const query = queryOf(url)
  const reader: Reader = {
    request,
    query,
    reauthorize: () => assertAuthorized(settings.authorize, access),
    report: (error) => isServerFault(error) && settings.onError(error, request),
  }
  const stream = await open(streamsIn(journal), path)
  const start = startOf(stream, query)
  let chunk = await readChunk(stream, start)
  await renew(stream)
  if (query.live === 'sse')
    return serverSentEvents(stream, start, chunk, reader, headersFor(request, settings.allowOrigins))
  if (query.live && chunk.contents.length === 0 && !chunk.isClosed) {
    const next = await waitForChunk(stream, chunk.cursor, settings.longPollMs, request.signal)
    await reader.reauthorize()
    // The wait also ends with the stream, which is answered as for a new request.
    if (!next) await open(stream.streams, path)
    chunk = next ?? chunk
  }
  return replyWith(stream, chunk, reader)
}
