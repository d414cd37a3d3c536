import type { RetryingStore } from '../access/retrying-store.js'
import type { ThreadKey } from '../store/session-store.js'

const FASTEST_POLL_MS = 25
const POLL_MS_UNNOTIFIED = 1000
const POLL_MS_NOTIFIED = 3000
// Idle threads are polled at a few moments of the interval: together, so that a store can answer many in one go, but
// not all at once, which would hold all their requests in memory.
const POLL_SLOTS = 32

export interface PromptOptions {
  readonly pollIntervalMs: number | undefined
  /** The store says that the thread may have moved. */
  readonly onWake: (own?: { appendedThrough: number }) => void
  /** It is time to look. An idle thread is best asked for its head alone. */
  readonly onPoll: (isIdle: boolean) => void
}

/** Says when to look at one thread: at the store's notifications, and on a poll that covers for lost ones. */
export class Prompts {
  readonly #backend: RetryingStore
  readonly #key: ThreadKey
  readonly #options: PromptOptions
  readonly #pollSlot = Math.floor(Math.random() * POLL_SLOTS)
  #watch: 'none' | 'starting' | 'impossible' | (() => void) = 'none'
  #timer: ReturnType<typeof setTimeout> | undefined
  #isStopped = false
  #movedAt = performance.now()

  constructor(backend: RetryingStore, key: ThreadKey, options: PromptOptions) {
    this.#backend = backend
    this.#key = key
    this.#options = options
    void this.#startWatching()
  }

  /** Makes sure that one poll is to come. */
  pollLater(): void {
    if (this.#timer !== undefined) return
    const isNotified = typeof this.#watch === 'function'
    const slowest = this.#options.pollIntervalMs ?? (isNotified ? POLL_MS_NOTIFIED : POLL_MS_UNNOTIFIED)
    const backedOff = isNotified ? slowest : Math.max(FASTEST_POLL_MS, (performance.now() - this.#movedAt) / 2)
    const isIdle = backedOff >= slowest
    const untilSlot = slowest - ((Date.now() + Math.floor((this.#pollSlot * slowest) / POLL_SLOTS)) % slowest)
    const poll = () => {
      this.#timer = undefined
      void this.#startWatching()
      // A thread that was seen to move within this slot has no news, unless polls are all that would bring any.
      const isFresh = typeof this.#watch === 'function' && performance.now() - this.#movedAt < slowest / POLL_SLOTS
      if (isFresh) this.pollLater()
      else this.#options.onPoll(isIdle)
    }
    this.#timer = setTimeout(poll, isIdle ? untilSlot : backedOff)
  }

  moved(): void {
    this.#movedAt = performance.now()
    if (typeof this.#watch === 'function') return
    // Without notifications, a thread that has just moved is polled quickly again.
    clearTimeout(this.#timer)
    this.#timer = undefined
  }

  stop(): void {
    this.#isStopped = true
    clearTimeout(this.#timer)
    if (typeof this.#watch === 'function') this.#watch()
  }

  /** Nothing waits for this: polling covers the time until it works, and tries again if it fails. */
  async #startWatching(): Promise<void> {
    if (this.#watch !== 'none') return
    this.#watch = 'starting'
    try {
      const unwatch = await this.#backend.store.watch?.(this.#key, this.#options.onWake)
      this.#watch = unwatch ?? 'impossible'
      if (this.#isStopped) unwatch?.()
      else if (unwatch) this.#options.onWake()
    } catch {
      this.#watch = 'none'
    }
  }
}
