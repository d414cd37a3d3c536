import { setTimeout as sleep } from 'node:timers/promises'
import type { Connection } from './connection.js'
import type { Tables } from './tables.js'

const SWEEP_EVERY_MS = 60_000
const WORK_MS = 4
const PAUSE_MS = 4
const LOCK_WAIT_MS = 250
const MAX_FINISH_MS = 2000

/** Removes old generations and abandoned stages in the background, whichever process left them. */
export class Sweeper {
  readonly #connection: Connection
  readonly #tables: Tables
  readonly #finishMs: number
  readonly #timer = setInterval(() => this.start(), SWEEP_EVERY_MS).unref()
  #sweeping: Promise<void> | undefined
  #isWanted = false

  constructor(connection: Connection, tables: Tables, timeoutMs: number) {
    this.#connection = connection
    this.#tables = tables
    this.#finishMs = Math.min(MAX_FINISH_MS, timeoutMs / 2)
    this.start()
  }

  start(): void {
    this.#isWanted = true
    this.#sweeping ??= this.#sweep()
  }

  /** Gives a sweep that is under way a moment to end. What remains is recorded, for the next store to take up. */
  async finish(): Promise<void> {
    clearInterval(this.#timer)
    await Promise.race([this.#sweeping, sleep(this.#finishMs, undefined, { ref: false })])
  }

  async #sweep(): Promise<void> {
    const { stages, garbage } = this.#tables
    const hasWork = () => garbage.next() !== undefined || stages.anyAbandoned()
    try {
      while (this.#isWanted) {
        this.#isWanted = false
        while (await this.#connection.read(hasWork, LOCK_WAIT_MS)) {
          await sleep(PAUSE_MS)
          await this.#connection.write(() => this.#removeSome(), LOCK_WAIT_MS)
        }
      }
    } catch {
      // Nobody waits for a sweep, and the next one starts where this one failed.
    }
    this.#sweeping = undefined
  }

  #removeSome(): void {
    const { stages, garbage } = this.#tables
    const until = performance.now() + WORK_MS
    stages.discardAbandoned()
    for (let log = garbage.next(); log !== undefined; log = garbage.next()) {
      garbage.remove(log)
      if (performance.now() >= until) return
    }
  }
}
