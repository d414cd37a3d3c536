import { pause } from '@journal/core/layer'
import { BUSY_MS, holdConnection } from './connections.js'

const IDLE_MS = 1000
const MAX_RETRY_MS = 5000

export interface Watched {
  /** Brings the page up to date. If it `waits`, it first gives the chat some time to change. */
  sync(signal: AbortSignal, waits: boolean): Promise<void>
  onFailure(error: Error): void
  /** Whether changes are expected at any moment. */
  isBusy(): boolean
  /** While the page streams its own answer, there is nothing to ask. */
  isPaused(): boolean
}

/** Keeps a page in step with the server, through any failure, with one request at a time. */
export class Watcher {
  readonly #watched: Watched
  #round = new AbortController()

  constructor(watched: Watched) {
    this.#watched = watched
  }

  /** Drops what is under way, and starts again at once. */
  wake(): void {
    this.#round.abort()
  }

  async run(stopped: AbortSignal): Promise<void> {
    const watched = this.#watched
    for (let failures = 0; !stopped.aborted; ) {
      this.#round = new AbortController()
      const signal = AbortSignal.any([stopped, this.#round.signal])
      let delayMs = IDLE_MS
      try {
        if (!watched.isPaused()) {
          // A request that waits would not tell the page that the server is back.
          const free = failures === 0 ? await holdConnection('wait') : undefined
          await watched.sync(signal, free !== undefined).finally(free)
          if (free || watched.isBusy()) delayMs = BUSY_MS
          failures = 0
        }
      } catch (error) {
        if (signal.aborted) continue
        watched.onFailure(error as Error)
        delayMs = Math.min(MAX_RETRY_MS, 250 * 2 ** failures++)
      }
      await pause(delayMs, signal)
    }
  }
}
