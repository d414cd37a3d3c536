import { type Cursor, InvalidArgumentError } from '@journal/core'
import {
  checkInteger,
  checkOptions,
  formatPinnedCursor,
  MAX_DELAY_MS,
  onAbort,
  pause,
  retryDelayMs,
} from '@journal/core/layer'
import { takePins } from '../wire/pins.js'
import { asJournalError, errorOfStatus, revive } from './errors.js'

export interface ClientOptions {
  /** What comes before `/sessions`. In a page it may be relative. */
  url: string | URL
  /** A function is asked before each request, so a reconnect carries a fresh token. */
  headers?: HeadersInit | (() => HeadersInit | Promise<HeadersInit>) | undefined
  /** `'include'` sends cookies to another origin. */
  credentials?: RequestCredentials | undefined
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined
  /** How long a connection may be silent, and how long a read keeps trying. Default 45,000. Keep it above the server's `heartbeatMs`. */
  timeoutMs?: number | undefined
  /** Told of each passing fault that the client is about to try again after. */
  onRetry?: ((error: unknown) => void) | undefined
}

export type QueryValues = Record<string, string | number | Cursor | undefined>

interface Exchange {
  accept: string
  body?: string | undefined
  signal?: AbortSignal | undefined
}

const JSON_TYPE = 'application/json'

export class Transport {
  readonly #options: ClientOptions
  readonly #base: string
  readonly #timeoutMs: number

  constructor(options: ClientOptions) {
    const url = options?.url instanceof URL ? options.url.href : options?.url
    // Without a page, a relative URL is left for `fetch` to refuse, so that rendering on a server can make a client.
    if (typeof url !== 'string' || /[?#]|^[^/]*\/\/[^/]*@/.test(url)) {
      throw new InvalidArgumentError('url must be the base URL, with no query or password. Put credentials in headers.')
    }
    this.#options = checkOptions(options, ['url', 'headers', 'credentials', 'fetch', 'timeoutMs', 'onRetry'])
    this.#base = url.replace(/\/$/, '')
    this.#timeoutMs = checkInteger(options.timeoutMs ?? 45_000, 'timeoutMs', 1, MAX_DELAY_MS)
  }

  url(path: string, parameters: QueryValues = {}): string {
    const query = new URLSearchParams()
    for (const [name, value] of Object.entries(parameters)) {
      if (value !== undefined) query.set(name, typeof value === 'object' ? formatPinnedCursor(value) : String(value))
    }
    return `${this.#base}${path}?${query}`.replace(/\?$/, '')
  }

  /** Yields the text of a successful response as it comes. The clock runs only while it waits for the server. */
  async *stream(url: string, { accept, body, signal }: Exchange): AsyncGenerator<string> {
    signal?.throwIfAborted()
    const { credentials, fetch: send = fetch } = this.#options
    const connection = new AbortController()
    let interrupt: ((reason: unknown) => void) | undefined
    // Does not rely on `work` to heed the signal, since `headers` and a custom `fetch` may not.
    const inTime = <Value>(work: Promise<Value>) => {
      const timer = setTimeout(() => connection.abort(new Error('The connection went silent.')), this.#timeoutMs)
      return new Promise<Value>((resolve, reject) => {
        interrupt = reject
        if (connection.signal.aborted) reject(connection.signal.reason)
        work.then(resolve, reject)
      }).finally(() => clearTimeout(timer))
    }
    let reader: ReadableStreamDefaultReader<Uint8Array> | undefined
    // A custom `fetch`, such as one that calls a handler directly, may not tie the body to the signal.
    const release = () => void reader?.cancel().catch(() => {})
    onAbort(connection.signal, () => {
      interrupt?.(connection.signal.reason)
      release()
    })
    const stopListening = signal && onAbort(signal, () => connection.abort(signal.reason))
    try {
      const headers = await inTime(this.#headers(url))
      headers.set('accept', accept)
      if (body) headers.set('content-type', JSON_TYPE)
      const method = body ? 'POST' : 'GET'
      const response = await inTime(send(url, { method, headers, body, credentials, signal: connection.signal }))
      if (!response.ok || !response.headers.get('content-type')?.startsWith(accept)) {
        const answer = await inTime(response.json().catch(() => undefined))
        throw answer?.journalError ? revive(answer.journalError) : errorOfStatus(response.status)
      }
      reader = response.body!.getReader()
      connection.signal.throwIfAborted()
      const decoder = new TextDecoder()
      for (;;) {
        const { done, value } = await inTime(reader.read())
        connection.signal.throwIfAborted()
        if (done) return
        yield decoder.decode(value, { stream: true })
      }
    } finally {
      stopListening?.()
      release()
    }
  }

  async json(url: string, exchange: Omit<Exchange, 'accept'>): Promise<any> {
    let text = ''
    for await (const piece of this.stream(url, { ...exchange, accept: JSON_TYPE })) text += piece
    return takePins(JSON.parse(text))
  }

  /** Keeps trying through passing faults, until the timeout. */
  async get(path: string, parameters?: QueryValues, signal?: AbortSignal): Promise<any> {
    const url = this.url(path, parameters)
    const deadline = Date.now() + this.#timeoutMs
    for (let failures = 0; ; failures++) {
      try {
        return await this.json(url, { signal })
      } catch (fault) {
        signal?.throwIfAborted()
        const error = asJournalError(fault)
        if (!error.temporary || Date.now() >= deadline) throw error
        this.onRetry(fault)
        await pause(retryDelayMs(failures), signal)
      }
    }
  }

  /** A descriptor, if there is one. */
  find(path: string): Promise<any> {
    return this.get(path).catch((error) => {
      if (error.code !== 'NOT_FOUND') throw error
    })
  }

  onRetry(fault: unknown): void {
    this.#options.onRetry?.(fault)
  }

  /** `fetch` refuses a bad URL or header as it reports a network fault, which would be tried again for ever. */
  async #headers(url: string): Promise<Headers> {
    const { headers, fetch: custom } = this.#options
    const given = typeof headers === 'function' ? await headers() : headers
    try {
      if (custom || /^https?:/.test(new Request(url).url)) return new Headers(given)
    } catch {}
    // With no cause, which would show the header's value.
    throw new InvalidArgumentError(
      'The url or a header is not valid. Outside a page, url must start with http or https.',
    )
  }
}
