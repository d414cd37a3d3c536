const USUAL_THREADS = 128
const MOST_THREADS = 1024
/** An open thread takes up to four descriptors, and the store up to a quarter of what the process may have. */
const DESCRIPTORS_A_THREAD = 16
/** A thread that is used again within this time is streaming. */
const STREAMING_MS = 1000

/** How many threads may be open. Past the usual number, one that streams is not closed only to be opened again. */
export class Room {
  readonly #usual: number
  readonly #most: () => number
  /** When each of the last threads was closed, oldest first. */
  readonly #closedAt = new Map<string, number>()

  /** A `fixed` number never grows. */
  constructor(fixed: number | undefined, descriptorLimit: () => number) {
    let most = fixed
    this.#usual = fixed ?? USUAL_THREADS
    this.#most = () => (most ??= Math.min(MOST_THREADS, Math.floor(descriptorLimit() / DESCRIPTORS_A_THREAD)))
  }

  /** Whether this thread may be opened beside so many others. */
  admits(name: string, open: number): boolean {
    if (open < this.#usual) return true
    return !hasStopped(this.#closedAt.get(name)) && open < this.#most()
  }

  isGrown(open: number): boolean {
    return open > this.#usual
  }

  noteClosed(name: string): void {
    this.#closedAt.delete(name)
    this.#closedAt.set(name, performance.now())
    if (this.#closedAt.size > MOST_THREADS) this.#closedAt.delete(this.#closedAt.keys().next().value!)
  }
}

export function hasStopped(usedAt = -Infinity): boolean {
  return performance.now() - usedAt > STREAMING_MS
}
