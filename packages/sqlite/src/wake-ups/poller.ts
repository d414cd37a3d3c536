import { isDeepStrictEqual } from 'node:util'
import { joinKey, type ThreadKey, Watchers } from '@journal/core/store'
import type { Connection } from '../connection/connection.js'
import type { Changes, Moment } from '../listing/changes.js'

const POLL_MS = 8
const MAX_NAMES = 2000

/** SQLite cannot notify another process. One poll serves all observers, and runs only while there are any. */
export class Poller {
  readonly #connection: Connection
  readonly #changes: Changes
  readonly #watchers = new Watchers()
  #timer: NodeJS.Timeout | undefined
  #started: Promise<unknown> | undefined
  /** While this is unknown, any thread may have changed. */
  #seen: Moment | undefined

  constructor(connection: Connection, changes: Changes) {
    this.#connection = connection
    this.#changes = changes
  }

  async watch(key: ThreadKey, wake: () => void): Promise<() => void> {
    const remove = this.#watchers.add(joinKey(key), wake)
    if (!this.#timer) {
      this.#timer = setInterval(() => void this.#poll(), POLL_MS)
      this.#started = this.#connection.run(() => (this.#seen = this.#changes.now()), 0).catch(() => {})
    }
    await this.#started
    return () => {
      remove()
      if (this.#watchers.size === 0) this.stop()
    }
  }

  /**
   * Runs the store's own writes, inside their transaction. A poll would bring their news again, and each observer would
   * reread. So unless another writer came first, polls go on from after them, and the store calls `wake` itself.
   */
  passOver<Result>(write: () => Result): Result {
    const isUpToDate = this.#seen !== undefined && isDeepStrictEqual(this.#seen, this.#changes.now())
    const result = write()
    if (isUpToDate) this.#seen = this.#changes.now()
    return result
  }

  wake(key: ThreadKey, appendedThrough?: number): void {
    if (this.#watchers.size > 0) this.#watchers.wake(joinKey(key), appendedThrough)
  }

  /** Makes the next poll wake every watcher. */
  loseTrack(): void {
    this.#seen = undefined
  }

  stop(): void {
    clearInterval(this.#timer)
    this.#timer = undefined
    this.#seen = undefined
  }

  async #poll(): Promise<void> {
    // The next poll covers one that fails, and a lasting fault reaches observers through their own reads.
    const names = await this.#connection.run(() => this.#writtenNames(), 0).catch(() => [])
    if (names) for (const name of names) this.#watchers.wake(name)
    else this.#watchers.wakeAll()
  }

  /** Undefined if it may be any of them. */
  #writtenNames(): Set<string> | undefined {
    const seen = this.#seen
    const now = this.#changes.now()
    if (isDeepStrictEqual(seen, now)) return new Set()
    const names =
      seen && now[0] >= seen[0] && now[2] >= seen[2] ? this.#changes.writtenSince(seen, MAX_NAMES) : undefined
    this.#seen = now
    return names && names.length < MAX_NAMES ? new Set(names) : undefined
  }
}
