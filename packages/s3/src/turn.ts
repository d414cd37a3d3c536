// A writer that has just committed needs one round trip for its next commit, and a rival needs two, so left alone the
// first would win for ever. Turns only decide when to try: no answer depends on them, or on the clock.
import { setTimeout as sleep } from 'node:timers/promises'
import { type Background, CHORE_TIMEOUT_MS } from './background.js'
import { jsonBlock, PREAMBLE } from './blocks.js'
import { type Deadline, deadlineIn, type S3Bucket } from './bucket.js'
import { randomName } from './layout.js'

// A writer that knows of rivals commits for a slice, then rests for some round trips.
const RIVALS_REMEMBERED_MS = 2000
const SLICE_MS = 100
const REST_TRIPS = 4
const BACKOFF_TRIPS = 8
// A writer that still loses says so in an object, since its failed writes leave no trace. Busy writers look for it.
const ASK_EVERY_MS = 500
const LOOK_AFTER_MS = 500
const LOOK_AFTER_COMMITS = 64
const LOOK_AT_LEAST_EVERY_MS = 2000
const GIVE_WAY_MS = 750

/** One process's share of the writes to one thread. */
export class Turn {
  /** The token of this writer's last acknowledged commit. */
  token: string | undefined
  readonly #bucket: S3Bucket
  readonly #background: Background
  readonly #requestKey: string
  #tripMs = 0
  #rivalAt = -Infinity
  #triedAt = -Infinity
  #losingSince: number | undefined
  #askedAt: number | undefined
  #sliceStart = 0
  #restUntil = 0
  #lookedAt = 0
  #commitsSinceLook = 0
  #honoured: string | undefined

  constructor(bucket: S3Bucket, background: Background, requestKey: string) {
    this.#bucket = bucket
    this.#background = background
    this.#requestKey = requestKey
  }

  /** Waits if rivals are due. Returns true if the head has probably moved since this writer saw it. */
  async wait(deadline: Deadline): Promise<boolean> {
    const now = performance.now()
    const isAfterPause = now - this.#triedAt > Math.max(SLICE_MS, REST_TRIPS * this.#tripMs)
    if (isAfterPause) {
      this.#losingSince = undefined
      this.#sliceStart = this.#lookedAt = now
    }
    if (now >= this.#restUntil || this.#askedAt !== undefined) return isAfterPause && this.#hasRivals(now)
    await sleep(Math.min(this.#restUntil - now, (deadline - now) / 4))
    this.#sliceStart = performance.now()
    return true
  }

  sawRival(): void {
    this.#rivalAt = performance.now()
  }

  won(token: string, tripMs: number): void {
    const now = this.#tried(tripMs)
    this.token = token
    if (this.#losingSince !== undefined) this.#sliceStart = now
    if (this.#askedAt !== undefined) this.#background.remove([this.#requestKey])
    this.#losingSince = this.#askedAt = undefined
    const hasRivals = this.#hasRivals(now)
    if (hasRivals && now - this.#sliceStart + this.#tripMs >= SLICE_MS) {
      this.#restUntil = Math.max(this.#restUntil, now + REST_TRIPS * this.#tripMs * (1 + Math.random()))
    }
    const isDue = ++this.#commitsSinceLook >= LOOK_AFTER_COMMITS || hasRivals
    if (now - this.#lookedAt >= (isDue ? LOOK_AFTER_MS : LOOK_AT_LEAST_EVERY_MS)) {
      this.#lookedAt = now
      this.#commitsSinceLook = 0
      void this.#background.start(this.#lookForRequest())
    }
  }

  /** Backs off, the less the longer this writer has waited. A first loss may only mean that its head was old. */
  async lost(tripMs: number, deadline: Deadline): Promise<void> {
    const now = (this.#rivalAt = this.#tried(tripMs))
    if (this.#losingSince === undefined) {
      this.#losingSince = now
      return
    }
    if (now - (this.#askedAt ?? this.#losingSince) >= ASK_EVERY_MS) {
      this.#askedAt = now
      const body = Buffer.concat([PREAMBLE, jsonBlock(randomName())])
      void this.#background.start(this.#bucket.put(this.#requestKey, body, deadlineIn(CHORE_TIMEOUT_MS)))
    }
    const backOffMs = (Math.random() * BACKOFF_TRIPS * this.#tripMs) / (1 + (now - this.#losingSince) / ASK_EVERY_MS)
    await sleep(Math.min(backOffMs, (deadline - now) / 4))
    this.#triedAt = performance.now()
  }

  #tried(tripMs: number): number {
    this.#tripMs = Math.min(this.#tripMs === 0 ? tripMs : (3 * this.#tripMs + tripMs) / 4, GIVE_WAY_MS / REST_TRIPS)
    return (this.#triedAt = performance.now())
  }

  #hasRivals(now: number): boolean {
    return now - this.#rivalAt < RIVALS_REMEMBERED_MS
  }

  async #lookForRequest(): Promise<void> {
    const request = await this.#bucket.get(this.#requestKey, deadlineIn(CHORE_TIMEOUT_MS))
    if (!request) return
    // A writer that still waited would have asked again.
    if (request.etag === this.#honoured) return this.#background.remove([this.#requestKey])
    this.#honoured = request.etag
    this.#rivalAt = performance.now()
    this.#restUntil = this.#rivalAt + GIVE_WAY_MS
  }
}
