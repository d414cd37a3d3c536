import { reasonOf, type Warn } from '../async/warnings.js'
import { waitAtMost } from './wait-at-most.js'

/** How long a stage may lie untouched before it counts as abandoned. */
export const STAGE_LIFETIME_MS = 24 * 60 * 60 * 1000

const CLOSING_MS = 2000

/**
 * Runs a store's clean-up in the background, one at a time. What one process leaves undone, any other must find.
 * @example
 * const garbage = ['log-1', 'log-2']
 * const sweeper = new helpers.Sweeper(async () => garbage.pop() !== undefined, console.warn)
 * await sweeper.start()
 * await sweeper.close()
 */
export class Sweeper {
  readonly #sweep: () => Promise<unknown>
  readonly #warn: Warn
  #sweeping: Promise<void> | undefined
  #isWanted = false
  #isClosed = false

  /** `sweep` resolves with `true` to be called again at once. */
  constructor(sweep: () => Promise<unknown>, warn: Warn) {
    this.#sweep = sweep
    this.#warn = warn
  }

  /** Sweeps now, or again after the sweep that is under way. Resolves, and never rejects, when that is over. */
  start(): Promise<void> {
    this.#isWanted = true
    return (this.#sweeping ??= this.#run())
  }

  /** Gives a sweep that is under way a moment to end. */
  async close(withinMs = CLOSING_MS): Promise<void> {
    await waitAtMost(this.#sweeping, Math.min(withinMs, CLOSING_MS))
    this.#isClosed = true
  }

  async #run(): Promise<void> {
    await Promise.resolve()
    while (this.#isWanted && !this.#isClosed) {
      this.#isWanted = false
      try {
        if ((await this.#sweep()) === true) this.#isWanted = true
      } catch (cause) {
        const message = `Old content could not be removed (${reasonOf(cause)}). The next sweep tries again.`
        if (!this.#isClosed) this.#warn({ code: 'JOURNAL_CLEANUP_FAILED', message, cause })
      }
    }
    this.#sweeping = undefined
  }
}
