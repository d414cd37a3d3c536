import { InvalidArgumentError, type Journal } from '@journal/core'
import { checkDelay, checkFunction, checkInteger, checkOptions } from '@journal/core/layer'
import { errorReporter } from '@journal/http/layer'
import type { Origins } from './browsers.js'

/** What a request asks to do. */
export interface StreamAccess {
  readonly request: Request
  /** The journal, or the view of it that was chosen for this request. */
  readonly journal: Journal<any>
  /** Closing is an `'append'`. A fork asks to `'create'` its own path and to `'read'` its source's. */
  readonly action: 'read' | 'create' | 'append' | 'delete'
  /** The stream's name: the whole path of its URL, still percent-encoded. */
  readonly path: string
}

export interface StreamsHandlerOptions {
  /** Only `true` allows. It is asked before anything is revealed or written, and again before a live reader gets more. */
  authorize: (access: StreamAccess) => boolean | Promise<boolean>
  /** How long a long poll waits for data. Default 20,000. */
  longPollMs?: number | undefined
  /** Default 10 MiB. */
  maxBodyBytes?: number | undefined
  /** The other origins whose pages may call it. Named ones may send cookies; with `'*'` none may. Default: none. */
  allowOrigins?: Origins | undefined
  /** How often expired streams are looked for. Default 3,600,000. */
  sweepIntervalMs?: number | undefined
  /** Gets the faults whose detail is kept from clients. Default: `console.error`. */
  onError?: ((error: unknown, request: Request) => void) | undefined
}

export type Settings = { [Name in keyof StreamsHandlerOptions]-?: NonNullable<StreamsHandlerOptions[Name]> }

const KNOWN = ['authorize', 'longPollMs', 'maxBodyBytes', 'allowOrigins', 'sweepIntervalMs', 'onError'] as const

export function settingsOf(options: StreamsHandlerOptions): Settings {
  if (typeof options?.authorize !== 'function') {
    throw new InvalidArgumentError(
      'createStreamsHandler needs authorize, a function that gives true to allow a request.',
    )
  }
  const { authorize, onError, allowOrigins = [], ...limits } = checkOptions(options, KNOWN) as StreamsHandlerOptions
  const { longPollMs = 20_000, maxBodyBytes = 10 * 1024 * 1024, sweepIntervalMs = 3_600_000 } = limits
  checkDelay(longPollMs, 'longPollMs')
  checkDelay(sweepIntervalMs, 'sweepIntervalMs')
  checkInteger(maxBodyBytes, 'maxBodyBytes', 1)
  if (onError !== undefined) checkFunction(onError, 'onError')
  if (allowOrigins !== '*' && !(Array.isArray(allowOrigins) && allowOrigins.every(isOrigin))) {
    throw new InvalidArgumentError("allowOrigins must be '*' or origins with no path, such as ['https://example.com'].")
  }
  return { authorize, longPollMs, maxBodyBytes, allowOrigins, sweepIntervalMs, onError: errorReporter(onError) }
}

function isOrigin(origin: unknown): boolean {
  return typeof origin === 'string' && /^[a-z][a-z\d+.-]*:\/\/[^/?#*\sA-Z]+$/.test(origin)
}
