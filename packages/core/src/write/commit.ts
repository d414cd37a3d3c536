import { type Anchor, Lookup, Sought } from '../access/lookup.js'
import { namingThread } from '../access/name-thread.js'
import type { RecentThread } from '../access/recent-threads.js'
import type { Deadline } from '../async/clock.js'
import { CommitUnknownError } from '../errors.js'
import type { ThreadState } from '../store/session-store.js'
import { fullStateAfter } from '../store/thread-state.js'
import { instruments, markFailed, startSpan } from '../telemetry.js'
import type { Address } from '../values/address.js'
import { cursorAfter } from '../values/cursor.js'
import { differ } from '../values/fingerprint.js'
import type { Origin } from '../values/pin.js'
import type { AppendCall, Chain } from './calls.js'
import { deliver, yieldToRivals } from './deliver.js'
import { Plan } from './plan.js'
import { outcomeOfAppend, type PlannedWrite, writeOf } from './planned-write.js'
import { knownEventsOf, rejectUnknown, settle, stampWritten } from './settle.js'
import type { WriteTarget } from './write-target.js'

// A lone writer places its events after the head that it knows, which needs no index. One surprise is only a remembered
// head that has grown old. After more, the writer leaves the position to the store, where racing writers do not
// conflict, until it has been alone for a while.
const SURPRISES_OF_A_RACE = 2
const MAX_SURPRISES = 16

/** A group of calls on its way to being one write. The usual case is one round trip, planned on the last state seen. */
export class Commit {
  readonly #target: WriteTarget
  readonly #address: Address
  readonly #thread: Origin
  readonly #calls: readonly AppendCall[]
  readonly #deadline: Deadline
  #lookup: Lookup | undefined
  #write: PlannedWrite | undefined
  #surprises = 0

  constructor(target: WriteTarget, address: Address, calls: readonly AppendCall[], deadline: Deadline) {
    this.#target = target
    this.#address = address
    this.#thread = { name: address.name, store: target.backend.store }
    this.#calls = calls
    this.#deadline = deadline
  }

  /** Settles each of the calls. Resolves with false if the store failed. */
  run(): Promise<boolean> {
    const waiting = this.#target.commits.enter(this.#deadline)
    if (!waiting) return this.#commit()
    return waiting.then(
      () => this.#commit(),
      (error) => this.#failed(error),
    )
  }

  async #commit(): Promise<boolean> {
    const { key, name } = this.#address
    const { backend, commits } = this.#target
    let wasAnswered = true
    // A span for each token would drown a trace, so a publisher's commits get one only if they fail.
    const span = this.#calls.every(isPublished) ? undefined : startSpan('journal.commit', key)
    const recent = backend.recent.get(name)
    this.#surprises = recent?.surprises ?? 0
    try {
      for (let round = 0, plan = recent && this.#plan(recent.state, recent); ; round++, plan = undefined) {
        if (!plan || plan.needsLookup) {
          const { state } = (this.#lookup ??= await this.#lookUp())
          plan = this.#plan(state, backend.recent.get(name))
        }
        const write = (this.#write = writeOf(plan, key))
        if (!write) return settle(plan, plan.premises.state.sequence)
        for (const { call } of plan.planned) call.inFlight = true
        const sequence = await deliver(
          backend,
          this.#deadline,
          (timeoutMs) => backend.store.append(write.request, timeoutMs),
          async () => outcomeOfAppend(write, (this.#lookup = await this.#lookUp(write))),
        )
        if (sequence !== undefined) {
          if (plan.anchors && write.request.condition.sequence === undefined) await this.#confirm(plan.anchors)
          span?.setAttributes({ 'journal.event.count': plan.written.length, 'journal.call.count': this.#calls.length })
          return this.#committed(write, sequence, round)
        }
        if (write.placement && !plan.needsSequence) this.#surprises++
        await yieldToRivals(round, this.#deadline)
        // What tracing saw serves the next plan, unless it has grown old during a pause.
        if (round > 0) this.#lookup = undefined
      }
    } catch (error) {
      wasAnswered = false
      const failed = span ?? startSpan('journal.commit', key)
      markFailed(failed, error)
      if (!span) failed?.end()
      return this.#failed(error)
    } finally {
      span?.end()
      commits.leave(wasAnswered)
    }
  }

  #plan(state: ThreadState, recent: RecentThread | undefined): Plan {
    for (const call of this.#calls) {
      call.inFlight = false
      call.cancelIfAborted()
    }
    const streak = recent?.streak
    return new Plan(this.#calls, {
      key: this.#address.key,
      thread: this.#thread,
      state,
      lookup: this.#lookup,
      isPlaced: this.#surprises < SURPRISES_OF_A_RACE,
      // Once a write has been sent its ids are spent, whether or not it commits.
      streakToken: streak && !this.#write && hasSameEvents(streak.state, state) ? streak.token : undefined,
    })
  }

  /** Asks about all that the calls may rest on, and about a write whose outcome is not known. */
  #lookUp(write?: PlannedWrite): Promise<Lookup> {
    const sought = new Sought()
    const isHeadKnown = !!this.#target.backend.recent.get(this.#address.name)?.state.last?.fingerprint
    let anchored: Chain | undefined
    for (const { proposals, chain, options } of this.#calls) {
      for (const { keys } of proposals) if (keys) sought.addId(keys)
      if (chain?.last && chain !== anchored) sought.addAnchor(cursorAfter(chain.last), this.#thread)
      anchored = chain
      if (options.notReplacedSince) sought.addAnchor(options.notReplacedSince, this.#thread)
      if (options.expected && !isHeadKnown) sought.addAnchor(options.expected, this.#thread)
    }
    const key = write?.request.frames[0]?.ids.at(-1)
    if (key !== undefined) sought.keys.add(key)
    else if (write?.placement) sought.positions.add(write.placement.after + 1)
    return Lookup.of(this.#target.backend, this.#address, sought, this.#deadline)
  }

  /** A write in a race names no head, so it would land as well in a history that took over since its lookup. */
  async #confirm(anchors: readonly Anchor[]): Promise<void> {
    const sought = new Sought()
    for (const { cursor } of anchors) sought.addAnchor(cursor, this.#thread)
    const lookup = await Lookup.of(this.#target.backend, this.#address, sought, this.#deadline).catch((cause) => {
      throw new CommitUnknownError([], { cause })
    })
    if (anchors.some((anchor) => lookup.hasLost(anchor))) throw new CommitUnknownError([])
  }

  #committed(write: PlannedWrite, sequence: number, round: number): true {
    const { plan, request, placement } = write
    const { recent } = this.#target.backend
    const before = sequence - plan.written.length
    const former = plan.premises.state
    const foreseen = fullStateAfter(former, request)
    const isAsForeseen = foreseen.sequence === sequence
    const state = isAsForeseen ? foreseen : { ...foreseen, sequence, last: request.last }
    const remembered = recent.saw(this.#address.name, state)
    if (request.frames.length > 0) {
      const change = !isAsForeseen ? 2 : round > 0 ? 0 : -1
      remembered.surprises = Math.min(Math.max(this.#surprises + change, 0), MAX_SURPRISES)
      remembered.streak = placement && { token: placement.token, state }
    }
    // The store has gone back, so the header that was remembered may be gone too.
    if (before < former.sequence) recent.forget(this.#address.name)
    stampWritten(write, before)
    const known = this.#calls.every(isPublished) ? knownEventsOf(plan.written) : undefined
    this.#target.appended(this.#address, { former: placement && former, frames: request.frames, state, known })
    instruments()?.commitSize.record(plan.written.length)
    return settle(plan, before, placement?.token)
  }

  #failed(error: unknown): false {
    const recent = this.#target.backend.recent.get(this.#address.name)
    if (recent) recent.streak = undefined
    if (error instanceof CommitUnknownError) rejectUnknown(this.#write!, error)
    else for (const call of this.#calls) call.reject(namingThread(error, this.#address.key))
    return false
  }
}

/** A publisher hands out only copies of its events. */
function isPublished({ chain }: AppendCall): boolean {
  return chain !== undefined
}

function hasSameEvents(a: ThreadState, b: ThreadState): boolean {
  return a.generation === b.generation && a.sequence === b.sequence && !differ(a.last?.fingerprint, b.last?.fingerprint)
}
