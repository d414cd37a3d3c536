import { abortable } from '../async/abort.js'
import { awakeNow, counted, Deadline } from '../async/clock.js'
import { reasonOf } from '../async/warnings.js'
import { Watchdog } from '../async/watchdog.js'
import { JournalClosedError, JournalError, StoreUnavailableError } from '../errors.js'
import { checkFormat } from '../format/header.js'
import type { Awaitable, Head, Page, SessionStore, ThreadState } from '../store/session-store.js'
import type { Address } from '../values/address.js'
import { Admission } from './admission.js'
import { namingThread } from './name-thread.js'
import { Outage } from './outage.js'
import { RecentThreads } from './recent-threads.js'
import { SharedStore } from './shared-store.js'

export type StoreCall<T> = (timeoutMs: number) => Awaitable<T>

export interface RetryOptions {
  /** By default `timeoutMs` from now. */
  readonly deadline?: Deadline | undefined
  readonly signal?: AbortSignal | undefined
}

// A store may give up this much of its time early.
const SPARE_SHARE = 0.2

/** A store that opens on first use, never hangs, and fails only with typed errors. */
export class RetryingStore {
  readonly store: SessionStore
  readonly timeoutMs: number
  readonly recent = new RecentThreads()
  /** Apart from other calls, since a store may serve reads while it refuses every write. */
  readonly writeOutage = new Outage()
  readonly #outage = new Outage()
  readonly assertSameRequest: (() => void) | undefined
  readonly #admission: Admission
  readonly #watchdog: Watchdog
  readonly #shared: SharedStore
  #isOpen = false
  #isClosed = false

  constructor(store: SessionStore, timeoutMs: number) {
    this.store = store
    this.#shared = SharedStore.join(store)
    this.assertSameRequest = this.#shared.assertSameRequest
    this.timeoutMs = timeoutMs
    this.#admission = new Admission(timeoutMs)
    this.#watchdog = new Watchdog(Math.min(Math.max(timeoutMs / 10, 100), 1000))
  }

  /** Fails at once, so that a wrong address or password is not hidden behind retries. The next call tries again. */
  async open(): Promise<void> {
    if (this.#isClosed) throw new JournalClosedError()
    this.assertSameRequest?.()
    try {
      await this.#watchdog.watch(this.#shared.open(this.timeoutMs), awakeNow() + this.timeoutMs)
      this.#isOpen = true
    } catch (error) {
      throw unavailable(error)
    }
  }

  /** One try. It gets half the timeout at most, which leaves time to find out what became of it. */
  attempt<T>(call: StoreCall<T>, deadline: Deadline): Awaitable<T> {
    const waiting = this.#admission.enter(deadline)
    return waiting ? waiting.then(() => this.#send(call, deadline)) : this.#send(call, deadline)
  }

  /** Repeats a call that is safe to repeat until it succeeds, fails for good or runs out of time. */
  async retry<T>(call: StoreCall<T>, options: RetryOptions = {}): Promise<T> {
    const { deadline = Deadline.in(this.timeoutMs), signal } = options
    signal?.throwIfAborted()
    this.assertSameRequest?.()
    if (!this.#isOpen) await abortable(this.open(), signal)
    for (let attempt = 0, reason: unknown; ; attempt++) {
      const leftMs = deadline.leftMs()
      try {
        return await abortable(Promise.resolve(this.attempt(call, deadline)), signal)
      } catch (error) {
        signal?.throwIfAborted()
        if (isFinal(error)) throw error
        // A try that ran up to the deadline may have had only a moment, and its timeout would hide what is wrong.
        if (deadline.leftMs() > leftMs * SPARE_SHARE) reason = error
        if (deadline.hasPassed) throw unavailable(reason ?? error)
      }
      await this.#outage.beforeRetry(attempt, deadline, signal)
      signal?.throwIfAborted()
    }
  }

  head(address: Address, ids: readonly string[] = [], options?: RetryOptions): Promise<Head> {
    const request = { key: address.key, ids }
    return this.#ask(address, (timeoutMs) => this.store.head(request, timeoutMs), options)
  }

  read(address: Address, after: number, through: number, maxBytes: number, options?: RetryOptions): Promise<Page> {
    const request = { key: address.key, after, through, maxBytes }
    return this.#ask(address, (timeoutMs) => this.store.read(request, timeoutMs), options)
  }

  async close(): Promise<void> {
    this.#isClosed = true
    this.recent.clear()
    this.writeOutage.end()
    this.#outage.end()
    try {
      // Closing in the middle of opening could leave behind a connection that is made later.
      await this.#watchdog
        .watch(Promise.allSettled([this.#shared.opening]), awakeNow() + this.timeoutMs)
        .catch(() => {})
      this.#watchdog.failAll(new JournalClosedError())
      await this.#watchdog.watch(this.#shared.leave(), awakeNow() + this.timeoutMs)
    } catch (error) {
      throw unavailable(error)
    } finally {
      this.#watchdog.failAll(new JournalClosedError())
    }
  }

  #send<T>(call: StoreCall<T>, deadline: Deadline): Awaitable<T> {
    const now = awakeNow()
    const timeoutMs = Math.ceil(Math.max(Math.min(deadline.leftMs(now), this.timeoutMs / 2), 20))
    let result: Awaitable<T>
    try {
      if (this.#isClosed) throw new JournalClosedError()
      result = counted(() => call(timeoutMs))
    } catch (error) {
      this.#failed()
      throw error
    }
    if (!isThenable(result)) {
      this.#answered()
      return result
    }
    const watched = this.#watchdog.watch(result, now + timeoutMs)
    watched.then(this.#answered, this.#failed)
    return watched
  }

  readonly #answered = () => {
    this.#outage.end()
    this.#admission.leave(true)
  }

  readonly #failed = () => {
    if (!this.#isClosed) this.#outage.failed()
    this.#admission.leave(false)
  }

  async #ask<T extends { state: ThreadState }>({ key, name }: Address, call: StoreCall<T>, options?: RetryOptions) {
    const before = this.recent.get(name)?.state
    try {
      const result = await this.retry(call, options)
      checkFormat(result.state)
      const recent = this.recent.get(name)
      // An answer that a commit has overtaken is old, and no sign that the store went back.
      if (!recent || recent.state === before || !isBehind(result.state, recent.state))
        this.recent.saw(name, result.state, recent)
      return result
    } catch (error) {
      throw namingThread(error, key)
    }
  }
}

function isBehind(state: ThreadState, other: ThreadState): boolean {
  return state.revision < other.revision || (state.generation === other.generation && state.sequence < other.sequence)
}

/** Whether trying again is pointless. */
export function isFinal(error: unknown): boolean {
  return error instanceof JournalError && !error.temporary
}

export function unavailable(cause: unknown): JournalError {
  if (cause instanceof JournalError) return cause
  return new StoreUnavailableError(
    `The store is unavailable (${reasonOf(cause)}). Nothing was changed. Check that it runs and can be reached, then try again.`,
    { cause, temporary: true },
  )
}

function isThenable<T>(value: Awaitable<T>): value is Promise<T> {
  return typeof (value as Promise<T> | undefined)?.then === 'function'
}
