import { awakeNow, type Deadline } from '../async/clock.js'
import { backOff } from '../async/pause.js'

const MAX_DELAY_MS = 400
const PROBE_MS = 50

/** Paces retries. While a store answers nobody they take turns, so that it is not dialled once for each waiting call. */
export class Outage {
  #failedAt: number | undefined
  readonly #waiting = new Set<() => void>()
  #timer: ReturnType<typeof setTimeout> | undefined

  failed(): void {
    this.#failedAt ??= awakeNow()
  }

  /** Lets all go. */
  end(): void {
    if (this.#failedAt === undefined) return
    this.#failedAt = undefined
    clearTimeout(this.#timer)
    this.#timer = undefined
    for (const go of this.#waiting) go()
  }

  async beforeRetry(attempt: number, deadline: Deadline): Promise<void> {
    await backOff(attempt, MAX_DELAY_MS)
    // A dropped connection fails many calls at once, and is no outage.
    if (this.#failedAt === undefined || awakeNow() - this.#failedAt < MAX_DELAY_MS) return
    await new Promise<void>((resolve) => {
      const go = () => {
        clearTimeout(timer)
        this.#waiting.delete(go)
        resolve()
      }
      const timer = setTimeout(go, deadline.leftMs())
      this.#waiting.add(go)
      if (this.#timer === undefined) this.#probe()
    })
  }

  readonly #probe = (): void => {
    const [first] = this.#waiting
    first?.()
    this.#timer = first && setTimeout(this.#probe, PROBE_MS)
  }
}
