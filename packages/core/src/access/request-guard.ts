import { nothingChanged } from '../store/failures.js'

interface Workerd {
  navigator?: { userAgent?: string }
  process?: {
    getBuiltinModule?(name: string): { AsyncLocalStorage: { snapshot(): (call: () => void) => void } } | undefined
  }
}

/**
 * Cloudflare Workers end a request's sockets and timers with it, so another request that waited on them would hang.
 * There this gives a check that passes only in the request, or the Durable Object, that first made it.
 */
export function requestGuard(): (() => void) | undefined {
  const { navigator, process } = globalThis as Workerd
  const hooks = navigator?.userAgent === 'Cloudflare-Workers' && process?.getBuiltinModule?.('node:async_hooks')
  if (!hooks) return undefined
  let inFirstRequest: ((call: () => void) => void) | undefined
  return () => {
    // The runtime names no request, but it refuses a snapshot outside the one that took it.
    inFirstRequest ??= hooks.AsyncLocalStorage.snapshot()
    try {
      inFirstRequest(() => {})
    } catch (cause) {
      throw nothingChanged(
        'This journal or its store was used by another request, which Cloudflare Workers do not allow.',
        'Make both inside the handler for each request, or keep them in a Durable Object.',
        { cause },
      )
    }
  }
}
