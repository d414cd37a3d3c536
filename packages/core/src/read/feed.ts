import { type AnchoredPage, isUnchanged, readAnchored } from '../access/read-after.js'
import type { RetryingStore } from '../access/retrying-store.js'
import { indexHolding, lastOf, positionFrames } from '../store/frame-range.js'
import type { Frame, ThreadState } from '../store/session-store.js'
import type { Address } from '../values/address.js'
import { differ } from '../values/fingerprint.js'
import { PAGE_BYTES, PAGE_EVENTS } from './page.js'
import { Prompts } from './prompts.js'
import { Rest } from './rest.js'
import { type KnownEvents, SharedPage } from './shared-page.js'

// A wake-up during the journal's own write is most likely its echo. It is believed only if no commit of the journal's
// own follows within this time, to show that nobody else has written, and it is not for a position that the feed has.
const ECHO_MS = 100

export type Waiter = (failure?: { error: unknown }) => void

/** Where a reader stands. The fingerprint is of the event there, if it is known. */
export interface Place {
  readonly generation: number
  readonly position: number
  readonly fingerprint: number | undefined
}

export interface FeedOptions {
  readonly pollIntervalMs: number | undefined
  /** Whether the journal has an append to the thread under way. */
  readonly isBeingWritten: () => boolean
  readonly onEmpty: () => void
}

/**
 * Follows one thread for all of a journal's observers of it, but only while one of them waits. It takes the journal's own
 * commits as they are, and rereads for all others. It keeps a bounded window of the newest pages.
 */
export class Feed {
  /** The thread as the feed last saw it. */
  state: ThreadState
  readonly #backend: RetryingStore
  readonly #address: Address
  readonly #options: FeedOptions
  readonly #prompts: Prompts
  readonly #rest = new Rest()
  #position: number
  #fingerprint: number | undefined
  #window: SharedPage[] = []
  #windowSize = 0
  #observers = 0
  #waiting = new Set<Waiter>()
  #isDirty = false
  #isReading = false
  #isStopped = false
  #owesAnswer = false
  /** If the thread has gone back, the feed never reaches that observer, so it is told of the next read in any case. */
  #isBehindAWaiter = false
  #echoTimer: ReturnType<typeof setTimeout> | undefined
  #echoedAt: number | undefined
  #echoedThrough = 0

  constructor(backend: RetryingStore, address: Address, state: ThreadState, start: Place, options: FeedOptions) {
    this.#backend = backend
    this.#address = address
    this.#options = options
    this.state = state
    this.#position = start.position
    this.#fingerprint = start.fingerprint
    this.#prompts = new Prompts(backend, address.key, {
      pollIntervalMs: options.pollIntervalMs,
      onWake: (own) => (options.isBeingWritten() ? this.#mayBeEcho(own?.appendedThrough) : this.wake()),
      onPoll: (isIdle) => this.#poll(isIdle),
    })
  }

  join(): void {
    // Covers what was committed since the observer's own read. A new feed looks anyway, once it watches or polls.
    const latest = this.#backend.recent.get(this.#address.name)?.state
    if (this.#observers++ > 0 || !latest || !isUnchanged(latest, this.state)) this.wake()
  }

  leave(waiter: Waiter | undefined): void {
    if (waiter) this.#waiting.delete(waiter)
    if (--this.#observers === 0) this.stop()
  }

  /** What an observer does next: take from a page, wait, or read for itself, which also says if anything is wrong. */
  next({ generation, position, fingerprint }: Place): SharedPage | 'wait' | 'read' {
    if (generation !== this.state.generation) return 'read'
    if (position === this.#position) return differ(fingerprint, this.#fingerprint) ? 'read' : 'wait'
    if (position > this.#position) {
      if (!this.#isDirty && !this.#isReading) return 'read'
      this.#isBehindAWaiter = true
      return 'wait'
    }
    const page = this.#window[indexHolding(this.#window, position + 1)]
    return page && page.first <= position + 1 ? page : 'read'
  }

  /** Calls `waiter` once, when the feed has moved or failed; with `afresh`, when it has read again in any case. */
  wait(waiter: Waiter, afresh: boolean): void {
    this.#rest.observerIsBack(this.#observers)
    if (this.#waiting.add(waiter).size >= this.#observers) this.#clearWindow()
    if (afresh) this.#isDirty = this.#owesAnswer = true
    this.#proceed()
  }

  wake(): void {
    this.#isDirty = true
    this.#proceed()
  }

  /**
   * Hears of the journal's own commit, which the store has checked to follow on `former`. It may cross a read. That must
   * not call for another, which would cross the next commit, and so on for as long as the writer goes on.
   */
  appended(former: ThreadState | undefined, frames: readonly Frame[], state: ThreadState, known?: KnownEvents): void {
    if (frames.length === 0 || (this.#position === state.sequence && isUnchanged(this.state, state))) return
    const followsOn =
      former?.generation === this.state.generation &&
      former.sequence === this.#position &&
      (this.#position === 0 || former.last?.fingerprint === this.#fingerprint)
    // While observers are busy or many, a later read gives them one batch in place of several.
    if (!followsOn || this.#waiting.size === 0 || this.#rest.isDue) return this.wake()
    if (this.#echoedAt !== undefined) this.#echoedAt = performance.now()
    this.#accept({ state, frames: positionFrames(frames, this.#position), before: this.#fingerprint }, known)
  }

  stop(): void {
    if (this.#isStopped) return
    this.#isStopped = true
    clearTimeout(this.#echoTimer)
    this.#prompts.stop()
    this.#options.onEmpty()
  }

  #poll(isIdle: boolean): void {
    if (this.#isReading || this.#waiting.size === 0) return
    // The commit under way will show as much, and on a distant store a read would cross every one.
    if (this.#options.isBeingWritten()) this.#mayBeEcho()
    else void this.#reread(isIdle)
  }

  #mayBeEcho(through = Infinity): void {
    if (this.#isStopped) return
    this.#echoedThrough = Math.max(this.#echoedThrough, through)
    this.#echoedAt ??= performance.now()
    this.#echoTimer ??= setTimeout(this.#checkEcho, ECHO_MS)
  }

  readonly #checkEcho = (): void => {
    const leftMs = this.#echoedAt! + ECHO_MS - performance.now()
    this.#echoTimer = leftMs >= 1 ? setTimeout(this.#checkEcho, leftMs) : undefined
    if (leftMs >= 1) return
    const isNews = this.#echoedThrough > this.#position
    this.#echoedAt = undefined
    this.#echoedThrough = 0
    if (isNews) this.wake()
  }

  #proceed(): void {
    if (this.#isReading || this.#isStopped || this.#waiting.size === 0) return
    if (!this.#isDirty) return this.#prompts.pollLater()
    if (!this.#rest.isDue) return void this.#reread(false)
    this.#isReading = true
    void this.#rest.take(this.#options.isBeingWritten).then(() => (this.#isStopped ? undefined : this.#reread(false)))
  }

  async #reread(headFirst: boolean): Promise<void> {
    this.#isReading = true
    try {
      if (!headFirst || !isUnchanged(this.state, (await this.#backend.head(this.#address)).state)) {
        const owesAnswer = this.#owesAnswer
        this.#isDirty = this.#owesAnswer = false
        const after = this.#position
        const read = await readAnchored(this.#backend, this.#address, after, after + PAGE_EVENTS, PAGE_BYTES)
        if (this.#position === after) this.#accept(read)
        else if (!this.#hasPassed(read.state)) this.#isDirty = true
        if (owesAnswer) this.#release()
      }
      if (this.#isBehindAWaiter) this.#release()
    } catch (error) {
      // The read is still owed to the observers that were busy.
      this.#isDirty = true
      this.#release({ error })
    }
    this.#isReading = false
    this.#proceed()
  }

  /** For a read that the journal's own commits have overtaken. */
  #hasPassed(state: ThreadState): boolean {
    const isEarlier = state.generation === this.state.generation && state.sequence < this.#position
    return isEarlier || isUnchanged(this.state, state)
  }

  #accept(read: AnchoredPage, known?: KnownEvents): void {
    const { state, frames, before } = read
    const isSameHistory = state.generation === this.state.generation && !differ(before, this.#fingerprint)
    this.state = state
    if (isSameHistory && state.sequence === this.#position) {
      this.#fingerprint ??= before
      return
    }
    if (isSameHistory && frames.length > 0 && lastOf(frames.at(-1)!) > this.#position) {
      const page = new SharedPage(this.#position, read, known)
      while (this.#windowSize > PAGE_BYTES) this.#windowSize -= this.#window.shift()!.size
      this.#window.push(page)
      this.#windowSize += page.size
      this.#position = page.last
      this.#fingerprint = page.fingerprint
      if (page.last < state.sequence) this.#isDirty = true
    } else {
      // Observers find that they are not where the feed is, and look for themselves.
      this.#clearWindow()
      const position = this.#position
      this.#position = state.sequence
      this.#fingerprint = state.last?.fingerprint || (state.sequence === position ? before : undefined)
    }
    this.#prompts.moved()
    this.#release()
  }

  #release(failure?: { error: unknown }): void {
    const waiting = this.#waiting
    this.#waiting = new Set()
    this.#isBehindAWaiter = false
    for (const waiter of waiting) waiter(failure)
  }

  #clearWindow(): void {
    this.#window = []
    this.#windowSize = 0
  }
}
