const sharedBySignal = new WeakMap<AbortSignal, { listeners: Set<() => void>; notify: () => void }>()

/** Shares one DOM listener, since Node warns about more than ten on a signal. Returns the function that stops it. */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  const { listeners, notify } = sharedBySignal.get(signal) ?? share(signal)
  if (listeners.add(listener).size === 1) signal.addEventListener('abort', notify)
  return () => {
    // A signal made by `AbortSignal.any` or `AbortSignal.timeout` is not collected while it has a listener.
    if (listeners.delete(listener) && listeners.size === 0) signal.removeEventListener('abort', notify)
  }
}

function share(signal: AbortSignal) {
  const listeners = new Set<() => void>()
  const notify = () => {
    for (const listener of listeners) listener()
  }
  const shared = { listeners, notify }
  sharedBySignal.set(signal, shared)
  return shared
}

/** Stops waiting for `work` when the signal aborts, and rejects with its reason. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason)
    const stop = onAbort(signal, () => reject(signal.reason))
    work.finally(stop).then(resolve, reject)
  })
}

/** Keeps a rejection that nobody awaits from being reported as unhandled. */
export function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {})
  return promise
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
export async function backOff(attempt: number, maxMs: number): Promise<void> {
  if (attempt > 0) await pause(Math.random() * Math.min(2 ** attempt, maxMs))
}
