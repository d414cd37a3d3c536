import { randomUUID } from 'node:crypto'
import { type Cursor, MarkConflictError, type Marks, type Thread, ThreadDeletedError } from '@journal/core'
import { ignoring } from '../errors.js'

/** The last event that was handled, or only a cursor after a reset. */
export type Checkpoint = { cursor: Cursor; eventId?: string }

interface Terms {
  leaseMs: number
  clock: () => number
}

export async function hasReached(record: Thread, goal: Cursor): Promise<boolean> {
  const checkpoint = (await record.marks()).marks.checkpoint as Checkpoint | undefined
  const { generation, sequenceNumber } = checkpoint?.cursor ?? { ...goal, sequenceNumber: 0 }
  return (generation - goal.generation || sequenceNumber - goal.sequenceNumber) >= 0
}

/** The right to move a consumer's checkpoint, kept in the marks of a derived thread and renewed until it is released. */
export class ConsumerLease {
  checkpoint: Checkpoint | undefined
  readonly #record: Thread
  readonly #terms: Terms
  readonly #fence = randomUUID()
  readonly #lost = new AbortController()
  #renewals: NodeJS.Timeout | undefined

  private constructor(record: Thread, terms: Terms) {
    this.#record = record
    this.#terms = terms
  }

  /** Resolves with `undefined` while another holds it. */
  static async take(record: Thread, terms: Terms): Promise<ConsumerLease | undefined> {
    const { fence = null, expiresAt = null, checkpoint = null } = (await record.marks()).marks
    if (expiresAt !== null && (expiresAt as number) > terms.clock()) return undefined
    const lease = new ConsumerLease(record, terms)
    const options = {
      requireMarks: { fence, expiresAt, checkpoint },
      setMarks: { fence: lease.#fence, ...lease.#extension() },
    }
    if (!(await record.append([], options).catch(ignoring(MarkConflictError, ThreadDeletedError)))) return undefined
    lease.checkpoint = (checkpoint ?? undefined) as Checkpoint | undefined
    // A renewal that fails is made up for by the next, and the fence covers the case that none is.
    lease.#renewals = setInterval(() => void lease.#set(lease.#extension()).catch(() => {}), terms.leaseMs / 3)
    return lease
  }

  /** Aborts when another has taken over. */
  get lost(): AbortSignal {
    return this.#lost.signal
  }

  async advance(checkpoint: Checkpoint): Promise<void> {
    await this.#set({ checkpoint: { ...checkpoint, cursor: { ...checkpoint.cursor } }, ...this.#extension() })
    this.checkpoint = checkpoint
  }

  /** If this fails, the lease runs out by itself. */
  async release(): Promise<void> {
    clearInterval(this.#renewals)
    await this.#set({ fence: null, expiresAt: null }).catch(() => {})
  }

  #extension(): Marks {
    return { expiresAt: this.#terms.clock() + this.#terms.leaseMs }
  }

  async #set(setMarks: Marks): Promise<void> {
    try {
      await this.#record.append([], { requireMarks: { fence: this.#fence }, setMarks })
    } catch (error) {
      if (error instanceof MarkConflictError || error instanceof ThreadDeletedError) this.#lost.abort(error)
      throw error
    }
  }
}
