import { InvalidArgumentError } from '../errors.js'
import { MAX_DELAY_MS } from '../values/limits.js'
import { onAbort } from './abort.js'

export function checkDelay(ms: number, name: string): void {
  if (typeof ms === 'number' && ms > 0 && ms <= MAX_DELAY_MS) return
  throw new InvalidArgumentError(`${name} must be a positive number of milliseconds, up to ${MAX_DELAY_MS}.`)
}

/** Resolves after `ms`, or as soon as one of the signals aborts. */
export function pause(ms: number, ...signals: (AbortSignal | undefined)[]): Promise<void> {
  return new Promise((resolve) => {
    if (signals.some((signal) => signal?.aborted)) return resolve()
    const finish = () => {
      clearTimeout(timer)
      for (const stop of stopListening) stop?.()
      resolve()
    }
    const timer = setTimeout(finish, ms)
    const stopListening = signals.map((signal) => signal && onAbort(signal, finish))
  })
}

/** Waits a random time, up to a bound that doubles with each attempt until `maxMs`. The first attempt does not wait. */
export async function backOff(attempt: number, maxMs: number, signal?: AbortSignal): Promise<void> {
  if (attempt > 0) await pause(Math.random() * Math.min(2 ** attempt, maxMs), signal)
}
