import { type BaseEvent, type Committed, InvalidArgumentError, type RemoteSnapshot, type Thread } from '@journal/core'
import {
  catchErrors,
  checkFunction,
  checkInteger,
  checkOptions,
  MAX_DELAY_MS,
  offeredSnapshots,
} from '@journal/core/layer'
import type { Access, Authorize } from './access.js'
import { STREAM_DEFAULTS } from './event-stream.js'

/** A stream takes a batch only when its client has taken the last, so a slow client costs a few MiB beyond its largest event. */
export interface StreamLimits {
  /** How often a comment is sent to keep the connection alive. Default 15,000. */
  heartbeatMs: number
  /** How long a client may take nothing of what is waiting for it before the next heartbeat drops it. Default 30,000. */
  stallTimeoutMs: number
  /** A stream ends after this long, and its client resumes. Default 600,000. */
  maxStreamMs: number
  /** The same after this many events. Default 250,000. */
  maxStreamEvents: number
}

export interface WriteAccess {
  /** The event types that clients may append. Another type, or `serverOnly`, gets 403, and nothing of the call is written. */
  types: readonly string[]
  /** Default 1 MiB. */
  maxBodyBytes?: number | undefined
}

export interface HandlerOptions {
  /**
   * Asked before anything is revealed or written, and again before each message of a stream, so cache a costly answer.
   * An idle stream stays open until then. Any answer but `true`, or a `ForbiddenError`, is a 403. Any other error is a
   * passing fault: clients are shown nothing of it, and try again.
   */
  authorize: Authorize
  /** What comes before `/sessions` in the URL that the handler sees. Hono and Express remove the path that they mount under. */
  basePath?: string | undefined
  /**
   * Gives at once what a client may see of an event that has already lost its `serverOnly`. The envelope is put back.
   * It cannot drop an event, so return `{ type: 'REDACTED' }`. It does not apply to descriptors.
   */
  redact?: ((event: Committed, access: Access) => BaseEvent & Record<string, unknown>) | undefined
  /**
   * The projections whose clients get a snapshot and then only the later events. Default: `transcriptProjection` if
   * this program has loaded `@journal/agent`, and none with `redact`. Pass it where the handler runs, or is bundled,
   * apart from the code that starts runs.
   */
  snapshots?: readonly { reduce: { snapshot: RemoteSnapshot<unknown> } }[] | undefined
  /** Lets clients append. The prefix `client:` is put before each id that lacks it, and counts towards its 256 bytes. */
  write?: WriteAccess | undefined
  /** Started with each stream; the signal aborts when that ends. A failure goes to `onError`, and the stream carries on. */
  whileStreaming?: ((thread: Thread<any>, options: { signal: AbortSignal; access: Access }) => unknown) | undefined
  limits?: Partial<StreamLimits> | undefined
  /** Gets the faults whose detail is kept from clients. Default: `console.error`. */
  onError?: ((error: unknown, request: Request) => void) | undefined
}

export interface Settings extends HandlerOptions {
  basePath: string
  limits: StreamLimits
  onError: (error: unknown, request: Request) => void
}

export function resolveOptions(options: HandlerOptions): Settings {
  if (typeof options?.authorize !== 'function') {
    throw new InvalidArgumentError('createHandler needs authorize, a function that gives true to allow a request.')
  }
  checkOptions(options, [
    'authorize',
    'basePath',
    'redact',
    'snapshots',
    'write',
    'whileStreaming',
    'limits',
    'onError',
  ])
  for (const name of ['redact', 'whileStreaming', 'onError'] as const) {
    if (options[name] !== undefined) checkFunction(options[name], name)
  }
  checkSnapshots(options)
  const { basePath = '', write, onError } = options
  if (!/^(\/[^/?#]+)*\/?$/.test(basePath)) throw new InvalidArgumentError("basePath must be a path, such as '/api'.")
  if (write !== undefined && !Array.isArray(write?.types)) {
    throw new InvalidArgumentError("write needs the types that clients may append, such as { types: ['FEEDBACK'] }.")
  }
  checkOptions(write, ['types', 'maxBodyBytes'], 'write')
  if (write?.maxBodyBytes !== undefined) checkInteger(write.maxBodyBytes, 'write.maxBodyBytes', 1)
  const limits: StreamLimits = { ...STREAM_DEFAULTS, maxStreamMs: 600_000, maxStreamEvents: 250_000 }
  const names = Object.keys(limits) as (keyof StreamLimits)[]
  checkOptions(options.limits, names, 'limits')
  for (const name of names) {
    limits[name] = checkInteger(options.limits?.[name] ?? limits[name], `limits.${name}`, 1, MAX_DELAY_MS)
  }
  // Percent-encoded as a request's path is.
  const { pathname } = new URL(basePath, 'http://localhost')
  return { ...options, basePath: pathname.replace(/\/$/, ''), limits, onError: errorReporter(onError) }
}

/** Asked for each request, since a layer may load after the handler is made. */
export function snapshotsOf({ snapshots, redact }: Settings): RemoteSnapshot<unknown>[] {
  return snapshots?.map(({ reduce }) => reduce.snapshot) ?? (redact ? [] : offeredSnapshots())
}

function checkSnapshots({ snapshots, redact }: HandlerOptions): void {
  if (snapshots === undefined) return
  if (!Array.isArray(snapshots) || !snapshots.every((projection) => projection?.reduce?.snapshot)) {
    throw new InvalidArgumentError('snapshots takes projections that have one, such as [transcriptProjection].')
  }
  if (redact) throw new InvalidArgumentError('A snapshot would show what redact hides. Use one or the other.')
}

/** An `onError` that logs by default, and never throws. */
export function errorReporter(onError: Settings['onError'] = logError): Settings['onError'] {
  return catchErrors(onError, logError)
}

function logError(error: unknown): void {
  console.error('The journal handler failed:', error)
}
