import { awakeNow, Deadline } from '../async/clock.js'
import { StoreUnavailableError } from '../errors.js'
import { lengthen, type Scope } from '../events/proposal.js'
import { countConflict } from '../telemetry.js'
import type { Address } from '../values/address.js'
import { MIB } from '../values/limits.js'
import { AppendCall, type Chain, ExclusiveCall } from './calls.js'
import { Commit } from './commit.js'
import type { WriteOptions } from './conditions.js'
import type { WriteTarget } from './write-target.js'

const GROUP_EVENTS = 10_000
const GROUP_SIZE = 4 * MIB
// Enough to share a commit well. With many more, they live long enough to burden the garbage collector.
const GATHERED_CALLS = 256

type Queued = AppendCall | ExclusiveCall<any>

/** Runs one thread's writes in call order. Appends that arrive while a commit is under way share the next one. */
export class WriteQueue {
  readonly address: Address
  /** True while a group of appends is on its way to the store. */
  isCommitting = false
  readonly #target: WriteTarget
  readonly #queue: Queued[] = []
  #isDraining = false
  // A call's time runs from here if that is later, so a long queue in front of a healthy store fails nobody.
  #progressedAt = -Infinity
  /** Whether someone awaits a call in the queue. */
  #isAwaited = false
  #leave: (() => void) | undefined

  constructor(target: WriteTarget, address: Address) {
    this.#target = target
    this.address = address
  }

  push(call: Queued): void {
    this.#queue.push(call)
    if (!(call instanceof AppendCall && call.chain)) this.hurry()
    if (!this.#isDraining) void this.#drain()
  }

  /** What is in the queue waits for no other thread's commit. */
  hurry(): void {
    this.#isAwaited = true
    this.#leave?.()
  }

  /** Adds to the `text` of a publisher's last event, if that waits here for a crowd with nothing behind it. */
  lengthenLast(chain: Chain, text: string, scope: Scope): boolean {
    const call = this.#queue.at(-1)
    const isWaiting = call instanceof AppendCall && call.chain === chain && this.#target.beat.isCrowded
    if (!isWaiting || call.isSettled || !lengthen(call.proposals[0]!, text, scope)) return false
    call.size += text.length
    return true
  }

  exclusively<Result>(options: WriteOptions, run: ExclusiveCall<Result>['run']): Promise<Result> {
    return new Promise((resolve, reject) => this.push(new ExclusiveCall(options, run, { resolve, reject })))
  }

  async #drain(): Promise<void> {
    this.#isDraining = true
    let storeFailed = false
    while (this.#queue.length > 0) {
      if (this.#waitsForCrowd(this.#queue[0]!)) {
        await this.#nextBeat()
        this.#leave = undefined
      } else {
        // Lets the calls of the current turn join the commit, and those of a loop that awaits only what is resolved.
        for (let quietTicks = 0; quietTicks < 2 && this.#queue.length < GATHERED_CALLS; ) {
          const before = this.#queue.length
          await Promise.resolve()
          quietTicks = this.#queue.length === before ? quietTicks + 1 : 0
        }
      }
      const call = this.#queue[0]!
      const deadline = this.#deadlineOf(call)
      if (call.isSettled) this.#dropSettled()
      else if (storeFailed && deadline < awakeNow()) this.#rejectOverdue(this.#queue)
      else if (call instanceof ExclusiveCall) await this.#waitOutside(this.#runExclusive(call), () => this.#queue)
      else if (call.checking) await this.#awaitSchemas(call.checking)
      else {
        this.isCommitting = true
        storeFailed = !(await new Commit(this.#target, this.address, this.#takeGroup(), new Deadline(deadline)).run())
        this.isCommitting = false
        if (!storeFailed && this.#queue.length > 0) this.#progressedAt = awakeNow()
      }
    }
    this.#target.queueDrained(this.address)
  }

  #waitsForCrowd(call: Queued): boolean {
    if (this.#isAwaited || !(call instanceof AppendCall && call.chain)) return false
    this.#target.beat.count(call.chain, call.calledAt)
    return this.#target.beat.isCrowded
  }

  #nextBeat(): Promise<void> {
    return new Promise((leave) => this.#target.beat.onNext((this.#leave = leave), this.#queue[0]!.calledAt))
  }

  #dropSettled(): void {
    const pending = this.#queue.findIndex((call) => !call.isSettled)
    this.#queue.splice(0, pending < 0 ? this.#queue.length : pending)
  }

  #takeGroup(): AppendCall[] {
    let calls = 0
    let events = 0
    let size = 0
    for (const call of this.#queue) {
      if (!(call instanceof AppendCall) || call.checking) break
      events += call.proposals.length
      size += call.size
      if (calls > 0 && (events > GROUP_EVENTS || size > GROUP_SIZE)) break
      calls++
    }
    if (calls === this.#queue.length) this.#isAwaited = false
    return this.#queue.splice(0, calls) as AppendCall[]
  }

  async #runExclusive(call: ExclusiveCall<unknown>): Promise<void> {
    const progressed = () => void (this.#progressedAt = awakeNow())
    this.#queue.shift()
    call.inFlight = true
    try {
      call.resolve(await call.run(progressed))
      progressed()
    } catch (error) {
      countConflict(error)
      call.reject(error)
    }
  }

  /** Waits on the application's code, which may itself be waiting for a call in this queue. */
  async #waitOutside(work: Promise<void>, atRisk: () => readonly Queued[]): Promise<void> {
    const timer = setInterval(() => this.#rejectOverdue(atRisk()), this.#target.backend.timeoutMs / 4)
    await work
    clearInterval(timer)
  }

  /** A schema that never answers fails its own call, and costs the others only time. */
  async #awaitSchemas(checking: Promise<void>): Promise<void> {
    await this.#waitOutside(checking, () =>
      this.#queue.filter((call) => call instanceof AppendCall && call.checking !== undefined),
    )
    this.#progressedAt = awakeNow()
  }

  #rejectOverdue(calls: readonly Queued[]): void {
    const now = awakeNow()
    for (const call of calls) if (!call.isSettled && this.#deadlineOf(call) < now) call.reject(this.#stuck())
  }

  #deadlineOf(call: { calledAt: number }): number {
    return Math.max(call.calledAt, this.#progressedAt) + this.#target.backend.timeoutMs
  }

  #stuck(): StoreUnavailableError {
    return new StoreUnavailableError(
      'A schema or an earlier write to this thread made no progress within timeoutMs, so this write was not sent. ' +
        'Check the store, and that no schema or source of a replace waits for a write to the same thread.',
      { temporary: true },
    )
  }
}
