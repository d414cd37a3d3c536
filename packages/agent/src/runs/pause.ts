import { InvalidArgumentError } from '@journal/core'

// A timer that is set for longer fires at once.
const MAX_DELAY_MS = 2 ** 31 - 1

export function checkDelay(ms: number, name: string): void {
  if (typeof ms === 'number' && ms > 0 && ms <= MAX_DELAY_MS) return
  throw new InvalidArgumentError(`${name} must be a positive number of milliseconds, up to ${MAX_DELAY_MS}.`)
}

/** Resolves after `ms`, or as soon as the signal aborts. */
export function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve()
    const finish = () => {
      clearTimeout(timer)
      signal?.removeEventListener('abort', finish)
      resolve()
    }
    const timer = setTimeout(finish, ms)
    signal?.addEventListener('abort', finish)
  })
}

/** Keeps a rejection that nobody awaits from being reported as unhandled. */
export function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {})
  return promise
}
