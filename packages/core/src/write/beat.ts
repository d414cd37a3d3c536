import type { Chain } from './calls.js'

// A statement costs far more than a token in it, and nobody awaits a token. So the more publishers stream at once, the
// longer their commits wait for each other. A few never wait.
const FEWEST_PUBLISHERS = 16
const WAIT_MS_A_PUBLISHER = 0.3
const LONGEST_WAIT_MS = 50
const COUNTING_MS = 200

/** Makes the commits of a crowd of publishers leave together. */
export class Beat {
  #period = -Infinity
  /** The publishers of this period and of the one before. */
  #publishers = new Set<Chain>()
  #formerCount = 0
  #waiting: (() => void)[] = []

  /** Counts the publisher, and says whether it is one of a crowd. */
  isCrowded(publisher: Chain, now: number): boolean {
    const period = Math.floor(now / COUNTING_MS)
    // A call that waited behind a slow commit may be from an earlier period.
    if (period > this.#period) {
      this.#formerCount = period === this.#period + 1 ? this.#publishers.size : 0
      this.#publishers = new Set()
      this.#period = period
    }
    this.#publishers.add(publisher)
    return this.#formerCount >= FEWEST_PUBLISHERS
  }

  onNext(leave: () => void): void {
    if (this.#waiting.push(leave) > 1) return
    const release = () => {
      for (const waiting of this.#waiting.splice(0)) waiting()
    }
    setTimeout(release, Math.min(this.#formerCount * WAIT_MS_A_PUBLISHER, LONGEST_WAIT_MS))
  }
}
