import { waitAtMost } from '@journal/core/store'
import { deadlineIn, type S3Bucket } from './bucket.js'

/** The time limit of one request that no caller waits for. */
export const CHORE_TIMEOUT_MS = 30_000

/** Work that no answer depends on. What fails here is found again by a later sweep. */
export class Background {
  readonly #bucket: S3Bucket
  readonly #running = new Set<Promise<unknown>>()

  constructor(bucket: S3Bucket) {
    this.#bucket = bucket
  }

  start(work: Promise<unknown>): Promise<unknown> {
    const running: Promise<unknown> = work.catch(() => {}).then(() => this.#running.delete(running))
    this.#running.add(running)
    return running
  }

  /** Waits for the work if it is quick, and else lets it go on. */
  finishWithin(ms: number, work: Promise<unknown> = Promise.all(this.#running)): Promise<void> {
    return waitAtMost(this.start(work), ms)
  }

  remove(keys: readonly string[]): void {
    if (keys.length > 0) void this.start(this.#bucket.delete(keys, deadlineIn(CHORE_TIMEOUT_MS)))
  }
}
