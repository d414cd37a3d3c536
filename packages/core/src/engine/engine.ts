import { Admission } from '../access/admission.js'
import { RetryingStore } from '../access/retrying-store.js'
import { Deadline } from '../async/clock.js'
import type { Warn } from '../async/warnings.js'
import { JournalClosedError } from '../errors.js'
import type { Scope } from '../events/proposal.js'
import type { Registry } from '../events/registry.js'
import { Packer } from '../pack/packer.js'
import { Feed, type Place } from '../read/feed.js'
import type { SessionStore, ThreadState } from '../store/session-store.js'
import type { Address } from '../values/address.js'
import type { Limits } from '../values/limits.js'
import type { Origin } from '../values/pin.js'
import { Beat } from '../write/beat.js'
import { WriteQueue } from '../write/write-queue.js'
import type { Appended } from '../write/write-target.js'

export interface EngineSettings {
  readonly limits: Limits
  readonly timeoutMs: number
  readonly pollIntervalMs: number | undefined
  readonly warn: Warn
}

/** One thread, as seen through one registry. */
export interface ThreadContext extends Address, Scope, Origin {
  readonly key: Address['key']
  readonly engine: Engine
}

/** What a journal and all its views share: the store, a queue for each thread being written, a feed for each observed. */
export class Engine {
  readonly backend: RetryingStore
  readonly settings: EngineSettings
  readonly warn: Warn
  readonly packer: Packer
  readonly commits: Admission
  readonly beat = new Beat()
  readonly #queues = new Map<string, WriteQueue>()
  readonly #feeds = new Map<string, Feed>()
  readonly #closed = new AbortController()
  readonly #overdue = new AbortController()
  #closing: Promise<void> | undefined
  #onDrained: (() => void) | undefined

  constructor(store: SessionStore, settings: EngineSettings) {
    this.backend = new RetryingStore(store, settings.timeoutMs)
    this.commits = new Admission(settings.timeoutMs)
    this.settings = settings
    this.warn = settings.warn
    this.packer = new Packer(this.backend, this.beat, settings.warn)
  }

  /** Aborts once pending writes have settled, just before the store closes. */
  get closed(): AbortSignal {
    return this.#closed.signal
  }

  /** Aborts when `close` has waited `timeoutMs`. It ends what could take for ever: reading the source of a replace. */
  get overdue(): AbortSignal {
    return this.#overdue.signal
  }

  context({ key, name }: Address, registry: Registry): ThreadContext {
    return { key, name, registry, limits: this.settings.limits, engine: this, store: this.backend.store }
  }

  assertOpen(): void {
    if (this.#closing) throw new JournalClosedError()
    this.backend.assertSameRequest?.()
  }

  queue(address: Address): WriteQueue {
    let queue = this.#queues.get(address.name)
    if (!queue) this.#queues.set(address.name, (queue = new WriteQueue(this, address)))
    return queue
  }

  /** The threads that have a write pending. */
  beingWritten(): Address[] {
    return Array.from(this.#queues.values(), (queue) => queue.address)
  }

  queueDrained(address: Address): void {
    this.#queues.delete(address.name)
    if (this.#queues.size === 0) this.#onDrained?.()
  }

  /** This journal's own observers need no notification from the store. */
  appended(address: Address, { former, frames, state, known }: Appended): void {
    this.#feeds.get(address.name)?.appended(former, frames, state, known)
    this.packer.appended(address, frames, state)
  }

  swapped(address: Address, state: ThreadState): void {
    this.backend.recent.saw(address.name, state)
    this.#feeds.get(address.name)?.wake()
  }

  /** A new feed starts where its first observer stands. */
  feed(address: Address, state: ThreadState, start: Place): Feed {
    const { name } = address
    let feed = this.#feeds.get(name)
    if (!feed) {
      feed = new Feed(this.backend, address, state, start, {
        pollIntervalMs: this.settings.pollIntervalMs,
        isBeingWritten: () => this.#queues.get(name)?.isCommitting === true,
        onEmpty: () => this.#feeds.delete(name),
      })
      this.#feeds.set(name, feed)
    }
    return feed
  }

  close(): Promise<void> {
    this.#closing ??= this.#close()
    return this.#closing
  }

  async #close(): Promise<void> {
    const deadline = Deadline.in(this.settings.timeoutMs)
    if (this.#queues.size > 0) {
      for (const queue of this.#queues.values()) queue.hurry()
      const timer = setTimeout(() => this.#overdue.abort(new JournalClosedError()), this.settings.timeoutMs)
      await new Promise<void>((resolve) => (this.#onDrained = resolve))
      clearTimeout(timer)
    }
    this.#closed.abort(new JournalClosedError())
    for (const feed of this.#feeds.values()) feed.stop()
    await this.packer.close(deadline)
    await this.backend.close()
  }
}
