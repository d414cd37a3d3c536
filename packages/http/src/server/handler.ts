import { type Journal, type Thread } from '@journal/core'
import { parsePinnedCursor } from '@journal/core/layer'
import { EVENT_STREAM } from '../wire/messages.js'
import { decodeId } from '../wire/paths.js'
import { withPins } from '../wire/pins.js'
import { type Access, assertAuthorized } from './access.js'
import { append } from './append.js'
import { describe, list } from './descriptors.js'
import { readPage } from './history.js'
import { type Handler, type JournalSource, journalHandler } from './journal-handler.js'
import { type HandlerOptions, resolveOptions, type Settings, snapshotsOf } from './options.js'
import { shownTo } from './public-view.js'
import { Query } from './query.js'
import { jsonResponse, refusal } from './responses.js'
import { failedSubscription, subscribe } from './subscription.js'

const ROUTE = /^\/sessions(?:\/([^/]+)(?:(\/threads)(?:\/([^/]+)(\/events|\/snapshot)?)?)?)?$/

interface Route {
  readonly sessionSegment: string | undefined
  readonly threadSegment: string | undefined
  readonly serves: 'listing' | 'descriptor' | 'history' | 'stream' | 'append' | 'snapshot'
  readonly query: Query
}

/**
 * Serves descriptors, history and resumable event streams, on any server that speaks `Request` and `Response`.
 * @example
 * const handler = createHandler(journal, { authorize: ({ sessionId }) => sessionId === 'demo' })
 * console.log((await handler(request)).status) // 403
 */
export function createHandler(source: JournalSource, options: HandlerOptions): Handler {
  const settings = resolveOptions(options)
  return journalHandler(source, {
    name: 'createHandler',
    onError: settings.onError,
    async serve(request, journalOf) {
      const route = routeOf(request, settings.basePath)
      return 'serves' in route ? serve(request, await journalOf(), route, settings) : route
    },
    refuse({ status, error }, request) {
      const mayPass = status >= 500 && (routeOf(request, settings.basePath) as Route).serves === 'stream'
      return mayPass ? failedSubscription(request, error) : undefined
    },
  })
}

function routeOf({ url: href, method, headers }: Request, basePath: string): Route | Response {
  const url = new URL(href)
  const match = url.pathname.startsWith(basePath) && ROUTE.exec(url.pathname.slice(basePath.length))
  if (!match)
    return refusal(404, 'INVALID_ARGUMENT', "There is no such route. Check the URL and the handler's basePath.")
  const [, sessionSegment, threads, threadSegment, leaf] = match
  const events = leaf === '/events'
  const serving = (serves: Route['serves']) => ({ sessionSegment, threadSegment, serves, query: new Query(url) })
  if (events && method === 'POST') return serving('append')
  if (method !== 'GET') {
    const allow = events ? 'GET, POST' : 'GET'
    return refusal(405, 'INVALID_ARGUMENT', `This route takes only ${allow}.`, { allow })
  }
  if (leaf === '/snapshot') return serving('snapshot')
  if (events) return serving(headers.get('accept')?.toLowerCase().includes(EVENT_STREAM) ? 'stream' : 'history')
  return serving((threads ? threadSegment : sessionSegment) ? 'descriptor' : 'listing')
}

async function serve(request: Request, journal: Journal<any>, route: Route, settings: Settings): Promise<Response> {
  const { serves, query } = route
  const sessionId = route.sessionSegment && decodeId(route.sessionSegment)
  const threadId = route.threadSegment && decodeId(route.threadSegment)
  // Making a handle checks its ids, with no I/O, so `authorize` never sees a malformed one.
  const session = sessionId === undefined ? undefined : journal.session(sessionId)
  const thread = threadId === undefined ? undefined : (journal.thread({ sessionId: sessionId!, threadId }) as Thread)
  const action = serves === 'append' ? 'append' : serves === 'listing' ? 'list' : 'read'
  const access: Access = { request, journal, action, sessionId, threadId }
  if (serves === 'append') return append(thread!, access, settings)

  await assertAuthorized(settings.authorize, access)
  if (serves === 'listing') return list(access, query)
  if (serves === 'descriptor') return describe(thread ?? session!)
  if (serves === 'snapshot') {
    const offered = snapshotsOf(settings).find(({ name }) => name === query.text('name'))
    const taken = await offered?.take(thread!, { signal: request.signal })
    return jsonResponse(taken ? { data: taken.data, ...withPins({ cursor: taken.cursor }) } : {})
  }
  if (serves === 'history') {
    const report = (error: unknown) => settings.onError(error, request)
    const { events, cursor, through } = await readPage(thread!, query, request.signal, report)
    return jsonResponse({ events: shownTo(access, events, settings), ...withPins({ cursor, through }) })
  }
  // An EventSource comes back to its first URL, so the header is the later word.
  const lastEventId = request.headers.get('last-event-id')
  const start = lastEventId ? { after: parsePinnedCursor(lastEventId) } : query.start()
  return subscribe(thread!, start, query.choice('ids', 'bare', 'pinned'), access, settings)
}
