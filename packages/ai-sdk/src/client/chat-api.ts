import { encodeId } from '@journal/http/layer'
import type { UIMessage } from 'ai'
import { outlineOf, type Rest } from '../known-start.js'
import { type AnswerSoFar, type ChatState, FILE_SCHEME, STORE_REPLIES, SWITCH_VERSION, type Versions } from '../wire.js'

/** The server said no. Its message is a sentence for the user. */
export class ChatRefusal extends Error {
  readonly status: number
  /** Such as `CHAT_CHANGED`. The application's own refusals have none. */
  readonly code: string | undefined

  constructor(message: string, status: number, code?: string) {
    super(message)
    this.status = status
    this.code = code
  }
}

export interface ApiOptions {
  /** The chat's id. */
  id: string
  /** Where the handler is. Default `/api/chat`. */
  api?: string | undefined
  /** For every request, to add headers, say. */
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined
}

type Query = Record<string, string | number | undefined>

// Well above the time for which the server holds a request that waits for a change.
const READ_TIMEOUT_MS = 45_000
const WRITE_TIMEOUT_MS = 15_000

/** One chat's routes. */
export class ChatApi {
  readonly url: string
  readonly #options: ApiOptions
  readonly #chatUrl: string
  readonly #fileUrl: string
  /** The JSON of the last state. */
  #known = ''

  constructor(options: ApiOptions) {
    this.#options = options
    this.url = (options.api ?? '/api/chat').replace(/\/$/, '')
    this.#chatUrl = `${this.url}/${encodeId(options.id)}`
    this.#fileUrl = `${this.#chatUrl}/file?id=`
  }

  /** Rejects with a sentence unless the server agrees. */
  async request(url: string, init: RequestInit): Promise<Response> {
    const headers = new Headers(init.headers)
    headers.set('accept', 'application/json, text/event-stream')
    const response = await (this.#options.fetch ?? fetch)(url, { ...init, headers }).catch((cause) => {
      throw cause?.name === 'AbortError' ? cause : new Error('The server cannot be reached.', { cause })
    })
    if (response.ok) return response
    const { status } = response
    const type = response.headers.get('content-type') ?? ''
    const known = type.includes('json') ? (await response.json().catch(() => {}))?.journalError : undefined
    const text = type.startsWith('text/plain') ? await response.text() : ''
    throw new ChatRefusal(known?.message ?? (text || `The server refused, with status ${status}.`), status, known?.code)
  }

  /** Gives `undefined` if nothing has changed since `after`. */
  async state(query: Query, signal?: AbortSignal) {
    const known = this.#known
    const news = await this.#read<Rest>('state', { ...query, known: outlineOf(known) }, signal)
    if (!news) return undefined
    this.#known = known.slice(0, news.start) + news.rest
    const state: ChatState = JSON.parse(this.#known)
    return { ...state, messages: relinked(state.messages, FILE_SCHEME, this.#fileUrl) }
  }

  /** Gives `undefined` if nothing has changed. */
  chunks({ runId, cursor, seen }: AnswerSoFar, signal: AbortSignal): Promise<AnswerSoFar | undefined> {
    return this.#read('chunks', { run: runId, after: cursor, seen }, signal)
  }

  async versions(signal: AbortSignal): Promise<Record<string, Versions>> {
    return (await this.#read('versions', {}, signal))!
  }

  async stop(): Promise<void> {
    await this.request(`${this.#chatUrl}/stream`, { method: 'DELETE', signal: AbortSignal.timeout(WRITE_TIMEOUT_MS) })
  }

  switchVersion(messageId: string, index: number, lastMessageId: string | null): Promise<void> {
    return this.#write({ trigger: SWITCH_VERSION, messageId, index, lastMessageId })
  }

  storeReplies(message: UIMessage, headers: RequestInit['headers']): Promise<void> {
    return this.#write({ trigger: STORE_REPLIES, message }, headers)
  }

  /** With their attachments named as the server stores them. */
  asStored(messages: UIMessage[]): UIMessage[] {
    return relinked(messages, this.#fileUrl, FILE_SCHEME)
  }

  async #write(fields: object, given?: RequestInit['headers']): Promise<void> {
    const headers = new Headers(given)
    headers.set('content-type', 'application/json')
    await this.request(this.url, {
      method: 'POST',
      headers,
      body: JSON.stringify({ id: this.#options.id, ...fields }),
      signal: AbortSignal.timeout(WRITE_TIMEOUT_MS),
    })
  }

  async #read<Body>(route: string, query: Query, signal?: AbortSignal): Promise<Body | undefined> {
    const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]))
    const timeout = AbortSignal.timeout(READ_TIMEOUT_MS)
    const response = await this.request(`${this.#chatUrl}/${route}?${new URLSearchParams(given)}`, {
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    })
    return response.status === 204 ? undefined : response.json()
  }
}

function relinked(messages: UIMessage[], from: string, to: string): UIMessage[] {
  return messages.map((message) => ({
    ...message,
    parts: message.parts.map((part) =>
      part.type === 'file' && part.url.startsWith(from) ? { ...part, url: to + part.url.slice(from.length) } : part,
    ),
  }))
}
