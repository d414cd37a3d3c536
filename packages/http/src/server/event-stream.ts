import { checkOptions } from '@journal/core/layer'
import { EVENT_STREAM } from '../wire/messages.js'
import { PRIVATE_HEADERS } from './responses.js'

export const STREAM_DEFAULTS = { heartbeatMs: 15_000, stallTimeoutMs: 30_000 }

export interface EventStreamOptions {
  /** Default 15,000. */
  heartbeatMs?: number | undefined
  /** Default 30,000. It is checked with each heartbeat. */
  stallTimeoutMs?: number | undefined
  /** Aborts the signal after this long. What was sent still goes out; then a heartbeat ends it. Default: never. */
  maxStreamMs?: number | undefined
  headers?: Record<string, string> | undefined
}

/** Sends whole messages. Await it before the next call: it resolves when the client has taken them, or is gone. */
export type Send = (messages: string) => Promise<void>

// Small enough that a slow client can be told from a stalled one.
const PIECE_BYTES = 64 * 1024
const encoder = new TextEncoder()
const HEARTBEAT = ': heartbeat\n\n'

/**
 * A response of server-sent events, with heartbeats and backpressure. `produce` starts when the body is first read, and
 * runs in the async context of this call. Its signal aborts when the stream ends for any reason. If it rejects before
 * that, the connection is broken off.
 * @example
 * const response = eventStream(request, async (send) => void (await send('data: hello\n\n')))
 * console.log(await response.text())
 */
export function eventStream(
  request: Request,
  produce: (send: Send, signal: AbortSignal) => Promise<void>,
  options: EventStreamOptions = {},
): Response {
  options = checkOptions(options, ['heartbeatMs', 'stallTimeoutMs', 'maxStreamMs', 'headers'])
  const body = new ReadableStream(new MessageSource(request, produce, options), { highWaterMark: 0 })
  const headers = { 'content-type': EVENT_STREAM, ...PRIVATE_HEADERS, 'x-accel-buffering': 'no', ...options.headers }
  return new Response(body, { headers })
}

class MessageSource implements UnderlyingDefaultSource<Uint8Array> {
  readonly #request: Request
  readonly #options: EventStreamOptions
  readonly #stopped = new AbortController()
  #controller: ReadableStreamDefaultController<Uint8Array> | undefined
  #heartbeat: ReturnType<typeof setInterval> | undefined
  #deadline: ReturnType<typeof setTimeout> | undefined
  #unsent: Uint8Array | undefined
  #onTaken: (() => void) | undefined
  /** When the reader got a piece, if it has not asked for more since. */
  #busySince: number | undefined
  #isOver = false

  constructor(
    request: Request,
    produce: (send: Send, signal: AbortSignal) => Promise<void>,
    options: EventStreamOptions,
  ) {
    this.#request = request
    this.#options = options
    void this.#run(produce)
  }

  pull(controller: ReadableStreamDefaultController<Uint8Array>): void {
    this.#busySince = undefined
    this.#controller = controller
    if (this.#unsent) this.#give(this.#unsent)
    else this.#onTaken?.()
  }

  cancel(): void {
    this.#finish()
  }

  async #run(produce: (send: Send, signal: AbortSignal) => Promise<void>): Promise<void> {
    // Waiting here keeps the request's async context, which the server's call of `pull` does not have.
    await new Promise<void>((resolve) => (this.#onTaken = resolve))
    if (this.#isOver) return
    const { heartbeatMs = STREAM_DEFAULTS.heartbeatMs, maxStreamMs } = this.#options
    this.#heartbeat = setInterval(() => this.#beat(), heartbeatMs)
    if (maxStreamMs) this.#deadline = setTimeout(() => this.#stopped.abort(), maxStreamMs)
    try {
      await produce(this.#send, this.#stopped.signal)
    } catch (error) {
      if (!this.#stopped.signal.aborted) this.#break(error)
    }
    this.#close()
  }

  readonly #send: Send = (messages) =>
    new Promise((resolve) => {
      if (this.#isOver || messages === '') return resolve()
      this.#onTaken = resolve
      const bytes = encoder.encode(messages)
      if (this.#busySince === undefined) this.#give(bytes)
      else this.#unsent = bytes
    })

  #give(bytes: Uint8Array): void {
    const isLast = bytes.length <= PIECE_BYTES
    this.#unsent = isLast ? undefined : bytes.subarray(PIECE_BYTES)
    this.#busySince = performance.now()
    this.#controller!.enqueue(isLast ? bytes : bytes.subarray(0, PIECE_BYTES))
  }

  #beat(): void {
    const { stallTimeoutMs = STREAM_DEFAULTS.stallTimeoutMs } = this.#options
    const isIdle = this.#busySince === undefined
    // The time is up, and `produce` is stuck on something that ignores the signal.
    if (isIdle && this.#stopped.signal.aborted) this.#close()
    else if (isIdle) this.#give(encoder.encode(HEARTBEAT))
    // Servers cancel the body when a client leaves. The signal is only for one that does not, and is not listened to,
    // since making it costs a quarter of an idle stream's memory.
    else if (this.#request.signal.aborted) this.#close()
    else if (performance.now() - this.#busySince! >= stallTimeoutMs) {
      this.#break(new Error(`Dropped a client that took nothing from its event stream for ${stallTimeoutMs} ms.`))
    }
  }

  #close(): void {
    if (!this.#isOver) this.#controller!.close()
    this.#finish()
  }

  #break(error: unknown): void {
    this.#controller!.error(error)
    this.#finish()
  }

  #finish(): void {
    this.#isOver = true
    this.#unsent = undefined
    clearInterval(this.#heartbeat)
    clearTimeout(this.#deadline)
    this.#stopped.abort()
    this.#onTaken?.()
  }
}
