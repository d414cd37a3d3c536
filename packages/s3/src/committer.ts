import { LRUCache } from 'lru-cache'
import type { Background } from './background.js'
import type { Deadline, S3Bucket } from './bucket.js'
import { LostObject } from './failure.js'
import { damaged, encodeHead, type Head } from './head.js'
import type { Heads, Snapshot } from './heads.js'
import { locate, randomName, WAITING } from './layout.js'
import { Turn } from './turn.js'
import { TurnRequest } from './turn-request.js'

/**
 * What became of one try. It is `unproven` if it failed on the server's word alone, which a proxy that resends requests
 * could make wrong: enough to try again, but not to remove its uploads.
 */
export type Fate = 'committed' | 'failed' | 'unproven'

export interface Change {
  /** The head to follow this one, or `undefined` to refuse. It is asked again after each lost race. */
  decide(head: Head): Promise<Head | undefined> | Head | undefined
  /** Follows each `decide` that did not refuse, unless the outcome is unknown. */
  settled?(fate: Fate): void
}

export interface Outcome {
  readonly committed?: Head
  readonly latest: Head
}

const MAX_RECEIPTS = 32
const MAX_TURNS = 10_000

/** Changes heads by compare-and-swap. A plain error from it means that the outcome is unknown. */
export class Committer {
  readonly #bucket: S3Bucket
  readonly #heads: Heads
  readonly #turns: LRUCache<string, Turn>

  constructor(bucket: S3Bucket, heads: Heads, background: Background) {
    this.#bucket = bucket
    this.#heads = heads
    this.#turns = new LRUCache({
      max: MAX_TURNS,
      memoMethod: (key) => new Turn(new TurnRequest(bucket, background, WAITING + locate(key).path)),
    })
  }

  /** Tries until it has committed, was refused on a head that is current, or has used half its time on lost races. */
  async commit(key: string, deadline: Deadline, change: Change): Promise<Outcome> {
    const lastTryAt = (performance.now() + deadline) / 2
    const turn = this.#turns.memo(key)
    const hasMoved = await turn.wait(deadline)
    const lastSeen = this.#heads.lastSeen(key)
    let isCurrent = hasMoved || !lastSeen
    let base = isCurrent ? await this.#heads.fetch(key, deadline) : lastSeen!
    if (lastSeen && base.etag !== lastSeen.etag) turn.sawRival()
    for (; ; isCurrent = true) {
      const next = await decide(change, base.head)
      if (next && !(next instanceof LostObject)) {
        const token = randomName()
        const head = withReceipt(next, token, turn.token)
        const { fate, latest } = await this.#try(key, base, head, token, turn, deadline)
        change.settled?.(fate)
        if (fate === 'committed') return { committed: head, latest: latest.head }
        if (performance.now() >= lastTryAt) return { latest: latest.head }
        base = latest
      } else {
        if (!next && isCurrent) return { latest: base.head }
        const latest = await this.#heads.fetch(key, deadline)
        if (next && latest.etag === base.etag) throw damaged(next.message, base.head.state)
        base = latest
      }
    }
  }

  async #try(
    key: string,
    base: Snapshot,
    head: Head,
    token: string,
    turn: Turn,
    deadline: Deadline,
  ): Promise<{ fate: Fate; latest: Snapshot }> {
    const body = encodeHead(head)
    const sentAt = performance.now()
    const result = await this.#bucket.putIf(key, base.etag, body, deadline)
    const tripMs = performance.now() - sentAt
    if (result.etag !== undefined) {
      const latest = { head, etag: result.etag }
      this.#heads.remember(key, latest, body.length)
      turn.won(token, tripMs)
      return { fate: 'committed', latest }
    }

    // When a reply is lost the SDK sends the request again, and that copy is refused because the first succeeded.
    await turn.lost(tripMs, deadline)
    const latest = await this.#heads.fetch(key, deadline).catch((cause: unknown) => {
      throw unknownOutcome({ cause })
    })
    if (latest.head.receipts.some((receipt) => receipt[1] === token)) {
      turn.won(token, tripMs)
      return { fate: 'committed', latest }
    }
    const isProven = latest.head.forgotten < head.version
    // While the head stands still, a copy that is on its way can still land.
    if (result.isInDoubt && (!isProven || latest.etag === base.etag)) throw unknownOutcome()
    return { fate: isProven ? 'failed' : 'unproven', latest }
  }
}

async function decide(change: Change, head: Head): Promise<Head | LostObject | undefined> {
  try {
    return await change.decide(head)
  } catch (error) {
    change.settled?.('failed')
    if (error instanceof LostObject) return error
    throw error
  }
}

/** A writer drops its own last receipt, so that it takes many writers, not just many commits, to push one out. */
function withReceipt(head: Head, token: string, acknowledged: string | undefined): Head {
  const version = head.version + 1
  const receipts = [...head.receipts.filter((receipt) => receipt[1] !== acknowledged), [version, token] as const]
  const forgotten = receipts.length > MAX_RECEIPTS ? receipts.shift()![0] : head.forgotten
  return { ...head, version, receipts, forgotten }
}

function unknownOutcome(options?: ErrorOptions): Error {
  return new Error('S3 refused a write that it may have accepted on an earlier try', options)
}
