import { setImmediate as nextTurn } from 'node:timers/promises'
import {
  CommitUnknownError,
  EventIdConflictError,
  JournalError,
  LimitExceededError,
  MarkConflictError,
  StoreUnavailableError,
  ThreadAppendConflictError,
} from '@journal/core'
import { ALL_NEW } from '@journal/core/layer'
import type { WorkflowThread } from '../events.js'
import type { Settings } from '../settings.js'
import { CommitReservation } from './commit-reservation.js'
import { Contention } from './contention.js'
import { type Decide, Draft } from './draft.js'
import { type Lookups, lookUp } from './lookup.js'
import type { Replica, View } from './view.js'

const MAX_CALLS_A_COMMIT = 256
// A commit that meets a repeat costs three requests more than a lookup would have, and repeats come in runs.
const LOOKUPS_AFTER_A_REPEAT = 8

interface Call {
  /** Resolves with `undefined` if the call was refused before it came to a decision. */
  readonly prepared: Promise<Decide<unknown> | void>
  readonly authorize: () => Promise<void>
  readonly resolve: (result: any) => void
  readonly reject: (error: unknown) => void
}

type ReadyCall = Call & { readonly decide: Decide<unknown> }

/** The one loop of decide, append and retry. Calls take effect in order, and those that wait together share a commit. */
export class Committer {
  readonly #thread: WorkflowThread
  readonly #replica: Replica
  readonly #settings: Settings
  readonly #queue: (Call | (() => Promise<void>))[] = []
  readonly #contention = new Contention()
  /** Others have been writing between this process's commits, so a try on the old view would be wasted. */
  #isTakingTurns = false
  /** How many more commits must look for repeats first. Later ones are left to find that out. */
  #lookupsOwed = 1
  #isRunning = false

  constructor(thread: WorkflowThread, replica: Replica, settings: Settings) {
    this.#thread = thread
    this.#replica = replica
    this.#settings = settings
  }

  /** `authorize` runs just before each try at the commit, and before any other answer. */
  submit<Result>(decision: Promise<Decide<Result>>, authorize: () => Promise<void>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#queue.push({ prepared: decision.catch(reject), authorize, resolve, reject })
      if (!this.#isRunning) void this.#drain()
    })
  }

  /** A step that the workflow takes by itself, for no actor. */
  housekeep<Result>(decide: Decide<Result>): Promise<Result> {
    return this.submit(Promise.resolve(decide), async () => {})
  }

  /** Runs `work` after the calls made before it, and before those made after it. */
  alone(work: () => Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#queue.push(() => work().then(resolve, reject))
      if (!this.#isRunning) void this.#drain()
    })
  }

  async #drain(): Promise<void> {
    this.#isRunning = true
    while (this.#queue.length > 0) {
      // Lets the callers that were just answered join the next commit.
      await nextTurn()
      let calls: ReadyCall[] = []
      for (const call of this.#queue.splice(0, MAX_CALLS_A_COMMIT)) {
        if (typeof call === 'function') {
          await this.#settle(calls).then(call)
          calls = []
          continue
        }
        const decide = await call.prepared
        if (decide) calls.push({ ...call, decide })
      }
      await this.#settle(calls)
    }
    this.#isRunning = false
  }

  async #settle(calls: ReadyCall[]): Promise<void> {
    const reservation = new CommitReservation(this.#thread, this.#contention)
    try {
      await this.#race(calls, reservation).finally(() => reservation.giveUp())
    } catch (error) {
      if (error instanceof LimitExceededError && calls.length > 1) for (const call of calls) await this.#settle([call])
      else for (const call of calls) call.reject(error instanceof CommitUnknownError ? repeatable(error) : error)
    }
  }

  /** Takes out of `calls` those that the authority refuses. */
  async #race(calls: ReadyCall[], reservation: CommitReservation): Promise<void> {
    const deadline = performance.now() + this.#settings.timeoutMs
    // A commit proves the view current, so the first try need not read.
    let view = this.#replica.current
    let isFresh = false
    if (this.#isTakingTurns) {
      const former = view
      ;[view, isFresh] = [await this.#replica.refresh(), true]
      this.#isTakingTurns = view !== former
    }
    while (calls.length > 0) {
      if (!view) [view, isFresh] = [await this.#replica.refresh(), true]
      const { draft, outcomes } = await this.#plan(view, calls)
      if (draft.events.length === 0 && !isFresh) {
        const planned = view
        ;[view, isFresh] = [await this.#replica.refresh(), true]
        if (view !== planned) continue
      }
      if (await dropUnauthorized(calls)) continue
      const result = draft.events.length === 0 ? 'done' : await this.#commit(view, draft, reservation)
      if (result === 'look first') continue
      if (result === 'done') {
        for (const [index, outcome] of outcomes.entries()) {
          if (outcome.status === 'fulfilled') calls[index]!.resolve(outcome.value)
          else calls[index]!.reject(outcome.reason)
        }
        return
      }
      if (performance.now() >= deadline) {
        const message = 'Other writers to this workflow kept winning until timeoutMs. Nothing was changed. Try again.'
        throw new StoreUnavailableError(message, { temporary: true })
      }
      // A view that was merely old is no sign of a crowd.
      if (isFresh) this.#contention.collided()
      this.#isTakingTurns = !isFresh && !this.#contention.isCrowded
      if (!this.#isTakingTurns) {
        await this.#contention.wait(deadline)
        await reservation.take(deadline)
      }
      view = undefined
    }
  }

  /**
   * Decides as if every id were free. Unless the commit is left to prove that, it looks them all up at once, and decides
   * again if one was not.
   */
  async #plan(view: View, calls: readonly ReadyCall[]) {
    const lookups: Lookups = new Map()
    for (;;) {
      const draft = new Draft(view, this.#settings.clock(), lookups)
      const outcomes = calls.map(({ decide }) => draft.attempt(decide))
      if (this.#lookupsOwed === 0 && draft.provesAssumptions) return { draft, outcomes }
      const sought = [...draft.assumedFree]
      await lookUp(this.#thread, sought, lookups)
      const results = sought.map((id) => lookups.get(id)!)
      if (results.every((result) => result.status === 'fulfilled' && !result.value)) return { draft, outcomes }
      this.#lookupsOwed = LOOKUPS_AFTER_A_REPEAT
    }
  }

  async #commit(view: View, draft: Draft, reservation: CommitReservation): Promise<'done' | 'lost' | 'look first'> {
    // Leaving a repeat out would move the later steps from the positions that they were decided for.
    const conditions = { expected: view.cursor, ...reservation.conditions, [ALL_NEW]: true }
    const appended = this.#thread.append(draft.events, conditions).catch((error) => this.#afterRefusal(error))
    const result = await this.#contention.timed(appended)
    if (typeof result === 'string') return result
    if (this.#lookupsOwed > 0) this.#lookupsOwed--
    reservation.ended()
    for (const [index, event] of result.events.entries()) Object.assign(draft.events[index]!, event)
    await this.#replica.advance(draft.state, result.events)
    return 'done'
  }

  #afterRefusal(error: unknown): 'lost' | 'look first' {
    if (error instanceof ThreadAppendConflictError || error instanceof MarkConflictError) return 'lost'
    const hadLooked = this.#lookupsOwed > 0
    this.#lookupsOwed = LOOKUPS_AFTER_A_REPEAT
    // A repeat needs no write, so it must not fail with a store that is full or read-only.
    if (!hadLooked && error instanceof JournalError && !error.temporary) return 'look first'
    if (error instanceof EventIdConflictError) return 'lost'
    throw error
  }
}

async function dropUnauthorized(calls: ReadyCall[]): Promise<boolean> {
  const answers = await Promise.allSettled(calls.map((call) => call.authorize()))
  for (const [index, answer] of [...answers.entries()].reverse()) {
    if (answer.status === 'rejected') calls.splice(index, 1)[0]!.reject(answer.reason)
  }
  return calls.length < answers.length
}

/** The journal's error holds the events of every call in the commit, which are not this caller's to see or append. */
function repeatable({ cause }: CommitUnknownError): CommitUnknownError {
  const error = new CommitUnknownError([], { cause })
  error.message = 'The store did not say whether the step was committed. Repeat the same call: it takes effect once.'
  return error
}
