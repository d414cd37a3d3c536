import { awakeNow } from '../async/clock.js'
import type { Chain } from './calls.js'

// A statement costs far more than a token in it, and nobody awaits a token. So the more publishers stream at once, the
// longer their commits wait for each other. A few never wait.
const FEWEST_PUBLISHERS = 16
const WAIT_MS_A_PUBLISHER = 0.3
const LONGEST_WAIT_MS = 50
// A larger crowd leaves in several parties, so that the store commits one while the process prepares the next.
const PARTY_SIZE = 128
const COUNTING_MS = 200
// A timer that fires this much after its time shows a process with more work than it can do.
const LATE_MS = 10
const STAYS_LATE_MS = 100

/** Makes the commits of a crowd of publishers leave together. */
export class Beat {
  #period = -Infinity
  /** The publishers of this period and of the one before. */
  #publishers = new Set<Chain>()
  #formerCount = 0
  #party: (() => void)[] | undefined
  #lateAt = -Infinity

  get isCrowded(): boolean {
    return this.#formerCount >= FEWEST_PUBLISHERS
  }

  /** Whether the process has lately been too busy to let a party leave on time. */
  get isLate(): boolean {
    return performance.now() < this.#lateAt + STAYS_LATE_MS
  }

  count(publisher: Chain, now: number): void {
    const period = Math.floor(now / COUNTING_MS)
    // A call that waited behind a slow commit may be from an earlier period.
    if (period > this.#period) {
      this.#formerCount = period === this.#period + 1 ? this.#publishers.size : 0
      this.#publishers = new Set()
      this.#period = period
    }
    this.#publishers.add(publisher)
  }

  /** A party's wait runs from the call of its first member. */
  onNext(leave: () => void, calledAt: number): void {
    const party = (this.#party ??= this.#startParty(calledAt))
    if (party.push(leave) === PARTY_SIZE) this.#party = undefined
  }

  #startParty(calledAt: number): (() => void)[] {
    const party: (() => void)[] = []
    const waitMs = Math.min(this.#formerCount * WAIT_MS_A_PUBLISHER, LONGEST_WAIT_MS)
    const leftMs = Math.max(Math.round(calledAt + waitMs - awakeNow()), 0)
    const dueAt = performance.now() + leftMs
    const release = () => {
      const now = performance.now()
      if (now - dueAt > LATE_MS) this.#lateAt = now
      if (this.#party === party) this.#party = undefined
      for (const leave of party) leave()
    }
    setTimeout(release, leftMs)
    return party
  }
}
