import type { EventRegistry, Journal, Thread } from '@journal/core'
import { type Access, assertAuthorized, type Handler } from '@journal/http'
import { decodeId, journalHandler, readPrunedJson, refusal } from '@journal/http/layer'
import type { UIMessage } from 'ai'
import { CHAT_THREAD } from './deletion.js'
import { EXPOSURES, refuseInWords } from './errors.js'
import { type ChatHandlerOptions, type Settings, settingsOf } from './options.js'
import { chunks, file, state, storeReplies, switchVersion, versions } from './page-routes.js'
import { messages, resume, send, stop } from './routes.js'
import type { Grant } from './stream/chunk-response.js'
import { chatIdOf, dropOldParts, submissionOf } from './turn/submission.js'
import { STORE_REPLIES, SWITCH_VERSION } from './wire.js'

type Route = (thread: Thread, grant: Grant, settings: Settings) => Promise<Response>

const ROUTES = new Map<string, Route>([
  ['GET messages', messages],
  ['GET stream', resume],
  ['DELETE stream', stop],
  ['GET state', state],
  ['GET chunks', chunks],
  ['GET versions', versions],
  ['GET file', file],
])

/**
 * The server of `useChat`, under any path. A chat is the thread `main` of the session with the chat's id.
 * @example no-run
 * import { convertToModelMessages, streamText } from 'ai'
 * const chat = createChatHandler(journal, {
 *   authorize: ({ sessionId }) => sessionId === 'chat-1',
 *   answer: async ({ messages, signal }) =>
 *     streamText({ model: 'your/model', messages: await convertToModelMessages(messages), abortSignal: signal }),
 * })
 */
export function createChatHandler<Message extends UIMessage = UIMessage, Events extends EventRegistry = any>(
  source: Journal<Events> | ((request: Request) => Journal<Events> | undefined | Promise<Journal<Events> | undefined>),
  options: ChatHandlerOptions<Message, NoInfer<Events>>,
): Handler {
  const settings = settingsOf(options)
  return journalHandler(source, {
    name: 'createChatHandler',
    exposures: EXPOSURES,
    onError: settings.onError,
    refuse: refuseInWords,
    async serve(request, journalOf) {
      try {
        return await serve(request, await journalOf(), settings)
      } catch (thrown) {
        // The application's own refusal, as many frameworks let it throw one.
        if (thrown instanceof Response) return thrown
        throw thrown
      }
    },
  })
}

async function serve(request: Request, journal: Journal<any>, settings: Settings): Promise<Response> {
  async function enter(sessionId: string, route: Route) {
    const key = { sessionId, threadId: CHAT_THREAD }
    const thread = journal.thread(key) as Thread
    const access: Access = { request, journal, action: request.method === 'GET' ? 'read' : 'append', ...key }
    const askedAt = performance.now()
    await assertAuthorized(settings.authorize, access)
    return route(thread, { access, askedAt }, settings)
  }

  if (request.method === 'POST') {
    const body = await readPrunedJson(request, settings.maxBodyBytes, dropOldParts)
    return enter(chatIdOf(body), (thread, grant) => {
      const { trigger } = body as { trigger?: unknown }
      if (trigger === SWITCH_VERSION) return switchVersion(thread, body)
      if (trigger === STORE_REPLIES) return storeReplies(thread, body, settings)
      return send(thread, grant, settings, submissionOf(body))
    })
  }
  const [segment = '', name] = new URL(request.url).pathname.split('/').slice(-2)
  const route = ROUTES.get(`${request.method} ${name}`)
  if (route) return enter(decodeId(segment), route)
  return refusal(404, 'INVALID_ARGUMENT', 'There is no such route. A chat has /:id/messages and /:id/stream.')
}
