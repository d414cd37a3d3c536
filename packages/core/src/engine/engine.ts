import type { Address } from '../address.js'
import { JournalClosedError } from '../errors.js'
import type { Scope } from '../events/proposal.js'
import type { Registry } from '../events/registry.js'
import type { Limits } from '../limits.js'
import { Feed } from '../read/feed.js'
import type { SessionStore, ThreadState } from '../store/session-store.js'
import { Lane } from '../write/lane.js'
import { Backend } from './backend.js'

export interface EngineSettings {
  readonly limits: Limits
  readonly timeoutMs: number
  readonly pollIntervalMs: number | undefined
}

/** One thread, as seen through one registry. */
export interface ThreadContext extends Address, Scope {
  readonly key: Address['key']
  readonly engine: Engine
}

/** What a journal and all its views share: the store, a lane for each thread being written, a feed for each observed. */
export class Engine {
  readonly backend: Backend
  readonly settings: EngineSettings
  readonly #lanes = new Map<string, Lane>()
  readonly #feeds = new Map<string, Feed>()
  readonly #closed = new AbortController()
  readonly #overdue = new AbortController()
  #closing: Promise<void> | undefined
  #onDrained: (() => void) | undefined

  constructor(store: SessionStore, settings: EngineSettings) {
    this.backend = new Backend(store, settings.timeoutMs)
    this.settings = settings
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
    return { key, name, registry, limits: this.settings.limits, engine: this }
  }

  assertOpen(): void {
    if (this.#closing) throw new JournalClosedError()
  }

  lane(address: Address): Lane {
    let lane = this.#lanes.get(address.name)
    if (!lane) this.#lanes.set(address.name, (lane = new Lane(this, address)))
    return lane
  }

  /** The threads that have a write pending. */
  beingWritten(): Address[] {
    return Array.from(this.#lanes.values(), (lane) => lane.address)
  }

  laneDrained(address: Address): void {
    this.#lanes.delete(address.name)
    if (this.#lanes.size === 0) this.#onDrained?.()
  }

  /** Wakes this journal's own observers, who need no notification from the store. */
  committed(address: Address, state: ThreadState): void {
    this.backend.lastSeen.set(address.name, state)
    this.#feeds.get(address.name)?.wake()
  }

  feed(address: Address, state: ThreadState): Feed {
    let feed = this.#feeds.get(address.name)
    if (!feed) {
      const onEmpty = () => this.#feeds.delete(address.name)
      feed = new Feed(this.backend, address, state, { pollIntervalMs: this.settings.pollIntervalMs, onEmpty })
      this.#feeds.set(address.name, feed)
    }
    return feed
  }

  close(): Promise<void> {
    this.#closing ??= this.#close()
    return this.#closing
  }

  async #close(): Promise<void> {
    if (this.#lanes.size > 0) {
      const timer = setTimeout(() => this.#overdue.abort(new JournalClosedError()), this.settings.timeoutMs)
      await new Promise<void>((resolve) => (this.#onDrained = resolve))
      clearTimeout(timer)
    }
    this.#closed.abort(new JournalClosedError())
    for (const feed of this.#feeds.values()) feed.stop()
    await this.backend.close()
  }
}
