import { joinKey, type StoreSettings, type ThreadKey } from '@journal/core/store'
import type { Sweeps } from '../cleanup/sweep.js'
import type { Database } from '../connection/database.js'
import { MUST_NOTIFY, NOTIFIED, REFUSED } from '../format/version-2/routines.js'
import { payloadOf } from '../wake-ups/channel.js'
import type { Listener } from '../wake-ups/listener.js'

/** What all writes share: their durability, the wake-ups that they send and the sweeps that they set off. */
export class Writer {
  readonly #database: Database
  readonly #listener: Listener | undefined
  readonly #sweeps: Sweeps
  readonly #durability: string
  /** Whether another store listened at the last write. A wrong "no" costs a second statement. */
  #isHeard = true

  constructor(database: Database, listener: Listener | undefined, sweeps: Sweeps, settings: StoreSettings) {
    this.#database = database
    this.#listener = listener
    this.#sweeps = sweeps
    this.#durability = settings.relaxed ? 'relaxed' : settings.trusted ? 'trusted' : 'full'
  }

  write(name: string, values: unknown[], timeoutMs: number): Promise<string> {
    return this.#database.value(`${name}_v2`, [this.#durability, ...values], timeoutMs)
  }

  /** Also wakes other stores' watchers of these threads. With `ifLocked`, gives that and does not wait for a rival. */
  async writeAndWake(name: string, threads: string[], rest: unknown[], timeoutMs: number, ifLocked?: string) {
    const deadline = performance.now() + timeoutMs
    const values = [this.#durability, ...rest, this.#listener?.isFirst ?? false]
    if (!this.#isHeard) {
      const outcome = await this.#database.value(`${name}_quietly_v2`, values, timeoutMs, ifLocked)
      if (outcome !== String(MUST_NOTIFY)) return outcome
      this.#isHeard = true
    }
    const waking = [...values, payloadOf(this.#listener?.name ?? '', threads)]
    const outcome = await this.#database.call(`${name}_and_wake_v2`, waking, deadline - performance.now(), ifLocked)
    if (outcome.endsWith(NOTIFIED)) return outcome.slice(0, -NOTIFIED.length)
    // A write that was not made has not looked for listeners.
    if (!outcome.startsWith('-')) this.#isHeard = false
    return outcome
  }

  /** Comes before the write resolves, so that the journal which made it can tell the wake-up from news. */
  written(key: ThreadKey, appendedThrough?: number): void {
    this.#listener?.wake(joinKey(key), appendedThrough)
    this.#sweeps.startIfDue()
  }

  /** Takes the outcome of a write that removes content, and says whether it was applied. */
  finishRemoval(outcome: string): boolean {
    if (outcome === 'unswept') this.#sweeps.start()
    return outcome !== String(REFUSED)
  }
}
