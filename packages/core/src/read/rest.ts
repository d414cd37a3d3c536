import { pause } from '../async/pause.js'

const FEWEST_OBSERVERS = 300
const LONGEST_MS_AN_OBSERVER = 0.01

/**
 * Each batch costs every observer a turn, and holds up the journal's own writer meanwhile. So a crowd rests between
 * batches while that writer carries on, and gets fewer and larger ones. The first commit after a pause does not wait.
 */
export class Rest {
  #longestMs = 0
  #backAt = 0
  #isResting = false

  /** The time counts from here, since a slow crowd would otherwise use it up on the batch itself. */
  observerIsBack(observers: number): void {
    this.#longestMs = observers < FEWEST_OBSERVERS ? 0 : observers * LONGEST_MS_AN_OBSERVER
    if (this.#longestMs > 0) this.#backAt = performance.now()
  }

  get isDue(): boolean {
    return this.#isResting || (this.#longestMs > 0 && performance.now() < this.#backAt + this.#longestMs)
  }

  async take(isBeingWritten: () => boolean): Promise<void> {
    this.#isResting = true
    // The other observers finish their batch first.
    await pause(0)
    const end = performance.now() + this.#longestMs
    while (isBeingWritten() && performance.now() < end) await pause(0)
    this.#isResting = false
  }
}
