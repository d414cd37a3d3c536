import { waitAtMost } from '@journal/core/store'
import type { Database } from './database.js'
import { ignore } from './waiting.js'

const ROWS_A_STATEMENT = 5000
const TIMEOUT_MS = 60_000
const INTERVAL_MS = 10 * 60_000
const CLOSING_MS = 2000

/** Removes old content and abandoned stages in short statements. What one process leaves, any other finishes. */
export class Sweeper {
  readonly #database: Database
  #sweeping: Promise<void> | undefined
  #isWanted = false
  #dueAt = 0

  constructor(database: Database) {
    this.#database = database
  }

  /** Looks for leftovers without touching them, since opening changes nothing. */
  async open(timeoutMs: number): Promise<void> {
    const sql = `select exists (select from ${this.#database.schema.quoted}.loose_logs where expires_at < now())::text`
    if ((await this.#database.value(sql, [], timeoutMs)) === 'false') this.#dueAt = performance.now() + INTERVAL_MS
  }

  /** To be called after each write, which takes the place of a timer. */
  sweepIfDue(): void {
    if (performance.now() >= this.#dueAt) this.sweep()
  }

  sweep(): void {
    this.#dueAt = performance.now() + INTERVAL_MS
    this.#isWanted = true
    this.#sweeping ??= this.#run()
  }

  close(): Promise<void> {
    return waitAtMost(this.#sweeping, CLOSING_MS)
  }

  async #run(): Promise<void> {
    const sql = `select ${this.#database.schema.quoted}.sweep(null, ${ROWS_A_STATEMENT})::text`
    while (this.#isWanted) {
      this.#isWanted = false
      if ((await this.#database.value(sql, [], TIMEOUT_MS).catch(ignore)) === 'true') this.#isWanted = true
    }
    this.#sweeping = undefined
  }
}
