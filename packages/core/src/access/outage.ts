import type { Deadline } from '../async/clock.js'
import { backOff, pause } from '../async/pause.js'

const MAX_DELAY_MS = 400
// A dropped connection fails many calls at once, and is no outage. These tries take about an eighth of a second.
const FREE_ATTEMPTS = 8
const TURN_MS = 50

/** Paces retries. While a store answers nobody they take turns, so that it is not dialled once for each waiting call. */
export class Outage {
  #isOn = false
  readonly #waiting = new Set<AbortController>()
  #timer: ReturnType<typeof setTimeout> | undefined

  failed(): void {
    this.#isOn = true
  }

  /** Lets all go. */
  end(): void {
    if (!this.#isOn) return
    this.#isOn = false
    clearTimeout(this.#timer)
    this.#timer = undefined
    for (const turn of this.#waiting) turn.abort()
  }

  /** Resolves early if the signal aborts. */
  async beforeRetry(attempt: number, deadline: Deadline, signal?: AbortSignal): Promise<void> {
    await backOff(attempt, MAX_DELAY_MS, signal)
    if (!this.#isOn || attempt < FREE_ATTEMPTS) return
    const turn = new AbortController()
    this.#waiting.add(turn)
    if (this.#timer === undefined) this.#giveTurn()
    await pause(deadline.leftMs(), turn.signal, signal)
    this.#waiting.delete(turn)
  }

  readonly #giveTurn = (): void => {
    const [first] = this.#waiting
    first?.abort()
    this.#timer = first && setTimeout(this.#giveTurn, TURN_MS)
  }
}
