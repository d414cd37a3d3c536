import { unheld } from '../async/clock.js'
import { pause } from '../async/pause.js'
import type { ThreadContext } from '../engine/engine.js'
import {
  JournalError,
  MarkConflictError,
  StoreUnavailableError,
  ThreadCursorConflictError,
  ThreadDeletedError,
  ThreadJournalReplacedError,
} from '../errors.js'
import { decodeHeader, headOf } from '../format/header.js'
import type { ThreadState } from '../store/session-store.js'
import type { AnyEvent, BaseEvent, Cursor, Marks, Proposed } from '../values/event-types.js'
import { copyCursor } from '../values/pin.js'
import { assertMarks, assertNotDeleted } from '../write/conditions.js'
import { commitMarks, endLease } from './commit-marks.js'
import { heldHere } from './expiry.js'
import { expiryMark, fenceMark, leasesIn } from './lease-marks.js'
import { endAsLapsed } from './lease-state.js'
import { SeenHistory } from './seen-history.js'

/** What a take has committed. */
export interface Grant {
  readonly name: string
  readonly fence: string
  readonly marks: Marks
  /** The thread just before the take. */
  readonly state: ThreadState
  /** Just after it. */
  readonly cursor: Cursor
  readonly takenAt: number
  readonly ttlMs: number
  readonly checkIntervalMs: number
  readonly clock: () => number
}

const RETRY_MS = 500

/** A temporary failure has been retried for `timeoutMs` already. */
const isRefusal = (error: unknown) => error instanceof StoreUnavailableError && !error.temporary

/** The holder's side of a lease, renewed in the background until it is released or lost. */
export class Lease<Event extends BaseEvent = AnyEvent> {
  /**
   * Pass these to `append`, `replace` or `publisher`. Once the lease has ended, such a write fails with
   * `MARK_CONFLICT`, or with `THREAD_DELETED` after a delete.
   */
  readonly conditions: { readonly requireMarks: Marks; readonly notDeletedSince: Cursor }
  /**
   * Aborts when the lease ends in any way but `release`. Its `reason` is an error: `MARK_CONFLICT` if another ended the
   * lease, `THREAD_DELETED`, `CURSOR_CONFLICT` if the store lost events, `CLOSED`, or the store's own error if it
   * stayed out of reach for longer than the lease lasts.
   */
  readonly lost: AbortSignal
  /** The thread's head just after the take and its events. */
  readonly cursor: Cursor
  readonly #context: ThreadContext
  readonly #grant: Grant
  readonly #lost = new AbortController()
  readonly #released = new AbortController()
  #renewed: { byClock: number; byTimer: number }
  #seen: ThreadState
  readonly #history: SeenHistory

  /** @internal */
  constructor(context: ThreadContext, grant: Grant) {
    this.conditions = { requireMarks: fenceMark(grant.name, grant.fence), notDeletedSince: headOf(grant.state) }
    this.lost = this.#lost.signal
    this.cursor = copyCursor(grant.cursor)
    this.#context = context
    this.#grant = grant
    this.#renewed = { byClock: grant.takenAt, byTimer: performance.now() }
    this.#seen = context.engine.backend.recent.get(context.name)?.state ?? grant.state
    this.#history = new SeenHistory(context, grant.cursor)
    heldHere.set(grant.fence, context.engine)
    void this.#keep().finally(() => heldHere.delete(grant.fence))
  }

  /**
   * Ends the lease, in one commit with `events`. Resolves with false, having written nothing, if it had ended already.
   * If the store refuses the write, as on a full disk, the lease lapses as soon as the store takes one again.
   * @throws `CURSOR_CONFLICT` if the store has lost the events before these. That aborts `lost`, and a second call ends
   *   the lease.
   * @example
   * const lease = await thread.lease('import')
   * await lease?.release([{ type: 'IMPORT_FINISHED' }])
   */
  readonly release = async (events: readonly Proposed<Event>[] = []): Promise<boolean> => {
    this.#released.abort()
    const { requireMarks } = this.conditions
    const end = (notReplacedSince?: Cursor) =>
      endLease(this.#context, this.#grant.marks, events, { requireMarks, notReplacedSince }).catch((error) => {
        if (isRefusal(error)) void this.#lapseSoon()
        throw error
      })
    const known = this.#context.engine.backend.recent.get(this.#context.name)?.state
    const hasEnded = this.lost.aborted || (known && this.#lossIn(known) instanceof MarkConflictError)
    if (hasEnded || events.length === 0) return end()
    try {
      return await end(this.#history.last)
    } catch (error) {
      if (error instanceof ThreadCursorConflictError) this.#lost.abort(error)
      if (error instanceof ThreadJournalReplacedError || error instanceof ThreadDeletedError) return end()
      throw error
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (!this.#released.signal.aborted && !this.#context.engine.closed.aborted) await this.release()
  }

  async #keep(): Promise<void> {
    const { ttlMs, checkIntervalMs } = this.#grant
    const released = this.#released.signal
    for (let hasFailed = false; ; ) {
      const untilRenewal = hasFailed ? ttlMs / 3 : this.#renewed.byTimer + ttlMs / 3 - performance.now()
      await pause(Math.min(checkIntervalMs, Math.max(untilRenewal, 0) + 1), released, this.#context.engine.closed)
      if (released.aborted) return
      let isLastTry = false
      try {
        const ageMs = this.#ageMs()
        // A single failure proves nothing: it may come of a pause of this process.
        isLastTry = hasFailed && ageMs >= ttlMs
        await this.#check()
        if (ageMs >= ttlMs / 3 && !released.aborted) await this.#renew()
        hasFailed = false
      } catch (error) {
        if (released.aborted) return
        if (isLastTry || !(error instanceof JournalError && error.temporary)) return this.#lost.abort(error)
        hasFailed = true
      }
    }
  }

  /** Nobody renews it any more, and its readers would wait for the rest of its time. */
  async #lapseSoon(): Promise<void> {
    const { fence, ttlMs, clock } = this.#grant
    while (this.#ageMs() < ttlMs) {
      await new Promise((resolve) => unheld(setTimeout(resolve, RETRY_MS)))
      try {
        const { state } = await this.#context.engine.backend.head(this.#context)
        const own = leasesIn(state).find((stored) => stored.fence === fence)
        if (own) await endAsLapsed(this.#context, own, clock())
        return
      } catch (error) {
        if (!isRefusal(error)) return
      }
    }
  }

  /** A timer stands still while the machine sleeps, and a clock can be set either way. */
  #ageMs(): number {
    const { byClock, byTimer } = this.#renewed
    return Math.max(Math.abs(this.#grant.clock() - byClock), performance.now() - byTimer)
  }

  async #renew(): Promise<void> {
    const { name, ttlMs, clock } = this.#grant
    const renewed = { byClock: clock(), byTimer: performance.now() }
    const setMarks = expiryMark(name, renewed.byClock + ttlMs)
    if (await commitMarks(this.#context, [], { ...this.conditions, setMarks })) this.#renewed = renewed
    else await this.#check()
  }

  /** Throws if the lease is gone. What the journal's commits and observers have seen lately spares it a request. */
  async #check(): Promise<void> {
    const { engine, name } = this.#context
    engine.closed.throwIfAborted()
    let state = engine.backend.recent.get(name)?.state
    if (!state || state === this.#seen || this.#lossIn(state)) {
      state = (await engine.backend.head(this.#context)).state
      const loss = this.#lossIn(state)
      if (loss) throw loss
    }
    await this.#history.moveTo(state)
    this.#seen = state
  }

  #lossIn(state: ThreadState): Error | undefined {
    try {
      const header = decodeHeader(state)
      assertNotDeleted(header, this.#grant.state.generation, state.generation)
      assertMarks(this.conditions.requireMarks, header)
    } catch (error) {
      if (error instanceof MarkConflictError || error instanceof ThreadDeletedError) return error
      throw error
    }
    const seen = this.#seen
    return state.revision < seen.revision ? new ThreadCursorConflictError(headOf(seen), headOf(state)) : undefined
  }
}
