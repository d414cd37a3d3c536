import { RunActiveError } from '@journal/agent'
import { InvalidArgumentError, type Journal, type Thread } from '@journal/core'
import {
  type Access,
  assertAuthorized,
  errorResponse,
  ForbiddenError,
  type Handler,
  type JournalSource,
  readJson,
} from '@journal/http'
import type { UIMessage } from 'ai'
import { ChatChangedError } from './errors.js'
import { type ChatHandlerOptions, type Settings, settingsOf } from './options.js'
import { messages, PRIVATE, resume, send, stop } from './routes.js'
import { submissionOf } from './turn/submission.js'

type Route = (thread: Thread, access: Access, settings: Settings) => Promise<Response>

const ROUTES = new Map<string, Route>([
  ['GET messages', messages],
  ['GET stream', resume],
  ['DELETE stream', stop],
])

/** The server of `useChat`, under any path. A chat is the thread `main` of the session with the chat's id. */
export function createChatHandler<Message extends UIMessage = UIMessage>(
  source: JournalSource,
  options: ChatHandlerOptions<Message>,
): Handler {
  if (typeof source !== 'function' && typeof source?.thread !== 'function') {
    throw new InvalidArgumentError('createChatHandler takes a Journal, or a function from a request to one.')
  }
  const settings = settingsOf(options)
  return async (request) => {
    try {
      const journal = typeof source === 'function' ? await source(request) : source
      if (!journal) throw new ForbiddenError()
      return await serve(request, journal, settings)
    } catch (error) {
      if (error instanceof RunActiveError || error instanceof ChatChangedError) return refusal(409, error)
      const response = errorResponse(error)
      if (response.status >= 500 && !request.signal.aborted) settings.onError(error, request)
      return response
    }
  }
}

async function serve(request: Request, journal: Journal<any>, settings: Settings): Promise<Response> {
  async function enter(sessionId: string, route: Route) {
    const key = { sessionId, threadId: 'main' }
    const thread = journal.thread(key) as Thread
    const access: Access = { request, journal, action: request.method === 'GET' ? 'read' : 'append', ...key }
    await assertAuthorized(settings.authorize, access)
    return route(thread, access, settings)
  }

  if (request.method === 'POST') {
    const submission = submissionOf(await readJson(request, settings.maxBodyBytes))
    return enter(submission.chatId, (...given) => send(...given, submission))
  }
  const [segment = '', name] = new URL(request.url).pathname.split('/').slice(-2)
  const route = ROUTES.get(`${request.method} ${name}`)
  if (route) return enter(decodeChatId(segment), route)
  return refusal(404, new InvalidArgumentError('There is no such route. A chat has /:id/messages and /:id/stream.'))
}

function decodeChatId(segment: string): string {
  try {
    return decodeURIComponent(segment)
  } catch {
    throw new InvalidArgumentError('The chat id in the path is badly encoded. Use encodeURIComponent.')
  }
}

function refusal(status: number, { code, message }: { code: string; message: string }): Response {
  return Response.json({ journalError: { code, message } }, { status, headers: PRIVATE })
}
