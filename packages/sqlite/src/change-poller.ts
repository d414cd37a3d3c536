import { Watchers } from '@journal/core/store'
import type { Changes } from './changes.js'
import type { Connection } from './connection.js'

const POLL_MS = 8

/** SQLite cannot notify another process. One poll serves all observers, and runs only while there are any. */
export class ChangePoller {
  readonly #connection: Connection
  readonly #changes: Changes
  readonly #watchers = new Watchers()
  #timer: NodeJS.Timeout | undefined
  #started: Promise<unknown> | undefined
  /** The last commit looked at. While it is unknown, any thread may have changed. */
  #seen: number | undefined

  constructor(connection: Connection, changes: Changes) {
    this.#connection = connection
    this.#changes = changes
  }

  async watch(name: string, wake: () => void): Promise<() => void> {
    const remove = this.#watchers.add(name, wake)
    if (!this.#timer) {
      this.#timer = setInterval(() => void this.#poll(), POLL_MS)
      this.#started = this.#connection.run(() => (this.#seen = this.#changes.latest()), 0).catch(() => {})
    }
    await this.#started
    return () => {
      remove()
      if (this.#watchers.size === 0) this.stop()
    }
  }

  stop(): void {
    clearInterval(this.#timer)
    this.#timer = undefined
    this.#seen = undefined
  }

  async #poll(): Promise<void> {
    // The next poll covers one that fails, and a lasting fault reaches observers through their own reads.
    const names = await this.#connection.run(() => this.#changedNames(), 0).catch(() => [])
    if (names) for (const name of names) this.#watchers.wake(name)
    else this.#watchers.wakeAll()
  }

  #changedNames(): string[] | undefined {
    const latest = this.#changes.latest()
    const names = this.#seen === undefined ? undefined : this.#changes.between(this.#seen, latest)
    this.#seen = latest
    return names
  }
}
