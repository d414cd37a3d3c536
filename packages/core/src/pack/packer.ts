import type { RetryingStore } from '../access/retrying-store.js'
import { abortable } from '../async/abort.js'
import { type Deadline, unheld } from '../async/clock.js'
import { reasonOf, type Warn } from '../async/warnings.js'
import { JournalClosedError } from '../errors.js'
import type { Frame, ThreadState } from '../store/session-store.js'
import { countEvents } from '../store/thread-state.js'
import { waitAtMost } from '../store/wait-at-most.js'
import { Watchers } from '../store/watchers.js'
import type { Address } from '../values/address.js'
import type { Beat } from '../write/beat.js'
import { isSmall, packThread } from './pack-thread.js'

// A small commit that leaves this many events unpacked makes its thread due. Large commits are compact enough.
const DUE_EVENTS = 64
// A thread that is due is packed once it has been quiet for a while, so that an answer is packed once, after its end.
const QUIET_MS = 1000
const LATEST_MS = 30_000
// Sooner for a thread whose writer has finished, since its snapshot waits for the packing.
const LATEST_FINISHED_MS = 2000
const TICK_MS = 100
const THREADS_AT_ONCE = 4
// `close` goes on packing only while the store keeps up.
const STALL_MS = 2000

export interface PackResult {
  /** False if the store cannot pack. */
  packed: boolean
  /** How many events were not packed before. */
  count: number
}

interface Job {
  readonly address: Address
  /** For a snapshot, the name of its thread. */
  readonly source?: string | undefined
}

interface Due extends Job {
  readonly latestAt: number
  quietAt: number
}

function isSmallCommit(frames: readonly Frame[]): boolean {
  return countEvents(frames) < DUE_EVENTS && frames.some(isSmall)
}

/** Decides when a journal packs the threads that it writes to, and does it in the background. */
export class Packer {
  readonly #backend: RetryingStore
  readonly #beat: Beat
  readonly #warn: Warn
  readonly #due = new Map<string, Due>()
  readonly #running = new Map<string, Job & { readonly ended: Promise<unknown> }>()
  readonly #waiting = new Watchers()
  readonly #stopped = new AbortController()
  #timer: ReturnType<typeof setInterval> | undefined
  #heldTimer: ReturnType<typeof setTimeout> | undefined
  #isClosing = false
  #steps = 0

  constructor(backend: RetryingStore, beat: Beat, warn: Warn) {
    this.#backend = backend
    this.#beat = beat
    this.#warn = warn
  }

  get isPossible(): boolean {
    return this.#backend.store.repack !== undefined
  }

  appended(address: Address, frames: readonly Frame[], state: ThreadState): void {
    if (frames.length === 0 || !this.isPossible) return
    const due = this.#due.get(address.name)
    if (due && due.quietAt > 0) due.quietAt = performance.now() + QUIET_MS
    else if (!due && this.#leavesPile(address, frames, state))
      this.#add({ address }, performance.now() + QUIET_MS, LATEST_MS)
  }

  /** For a thread whose writer has finished for now. A process that has nothing else to do stays for it. */
  soon(address: Address, source?: Address): void {
    const state = this.#backend.recent.get(address.name)?.state
    if (!this.isPossible || this.#stopped.signal.aborted || (state && state.sequence <= (state.packed ?? 0))) return
    this.#add({ address, source: source?.name }, 0, LATEST_FINISHED_MS)
    this.#startLater()
  }

  /** For a writer that starts. A host that froze the last one at its end may freeze this one too, so it does not wait. */
  inherit(address: Address, { sequence, packed = 0 }: ThreadState): void {
    if (sequence - packed < DUE_EVENTS || this.#running.has(address.name)) return
    const isInherited = !this.#due.has(address.name)
    this.soon(address)
    if (isInherited) setTimeout(() => this.#start())
  }

  /**
   * Waits for the packing of a thread whose writer has finished. Few run at once, so when many answers end together,
   * what follows each takes its turn too, and holds up no tokens.
   */
  async finishDue({ name }: Address): Promise<void> {
    if (this.#due.get(name)?.quietAt !== 0) return
    await new Promise<void>((resolve) => {
      const remove = this.#waiting.add(name, () => {
        remove()
        resolve()
      })
      this.#start()
    })
  }

  /** Also packs the thread's snapshots that are due, so that it leaves nothing for the background. */
  async now(address: Address, signal: AbortSignal | undefined): Promise<PackResult> {
    if (!this.isPossible) return { packed: false, count: 0 }
    const count = await this.#runNext({ address }, signal)
    const snapshots = [...this.#due.values(), ...this.#running.values()].filter(({ source }) => source === address.name)
    for (const snapshot of snapshots) await this.#runNext(snapshot, signal)
    return { packed: true, count }
  }

  /** Finishes what is due. What is left is found by the next journal to write to the thread. */
  async close(deadline: Deadline): Promise<void> {
    this.#isClosing = true
    this.#start()
    while (this.#running.size > 0 && !deadline.hasPassed) {
      const before = this.#steps
      const endings = Array.from(this.#running.values(), ({ ended }) => ended)
      await waitAtMost(Promise.race(endings), Math.min(STALL_MS, deadline.leftMs()))
      if (this.#steps === before) break
    }
    this.#stopped.abort(new JournalClosedError())
    this.#due.clear()
    clearTimeout(this.#heldTimer)
    clearInterval(this.#timer)
  }

  /** Events of unknown origin count, since they may be another process's small commits, or an older release's. */
  #leavesPile({ name }: Address, frames: readonly Frame[], { generation, sequence, packed = 0 }: ThreadState): boolean {
    const isSmall = isSmallCommit(frames)
    if (isSmall && sequence - packed < DUE_EVENTS) return false
    const recent = this.#backend.recent.get(name)
    const isCurrent = recent?.bulk?.generation === generation && recent.bulk.packed === packed
    const bulk = isCurrent ? recent.bulk! : { generation, packed, count: 0 }
    if (isSmall) return sequence - packed - bulk.count >= DUE_EVENTS
    bulk.count += countEvents(frames)
    if (recent) recent.bulk = bulk
    return false
  }

  #add(job: Job, quietAt: number, latestMs: number): void {
    const { name } = job.address
    const latestAt = Math.min(performance.now() + latestMs, this.#due.get(name)?.latestAt ?? Infinity)
    this.#due.set(name, { ...job, quietAt, latestAt })
    this.#timer ??= unheld(setInterval(() => this.#start(), TICK_MS))
  }

  /** Unlike the ticks, this holds the process open. */
  #startLater(): void {
    this.#heldTimer ??= setTimeout(() => {
      this.#heldTimer = undefined
      this.#start()
    }, TICK_MS)
  }

  #start(): void {
    const now = this.#isClosing ? Infinity : performance.now()
    const { isLate } = this.#beat
    for (const [name, due] of this.#due) {
      if (this.#running.size >= THREADS_AT_ONCE) return
      if (Math.min(due.quietAt, due.latestAt) > now || this.#running.has(name)) continue
      // A crowd's tokens come first.
      if (isLate && due.latestAt > now) this.#startLater()
      else this.#run(due, this.#stopped.signal).catch((cause) => this.#report(due.address, cause))
    }
    if (this.#due.size > 0) return
    clearInterval(this.#timer)
    this.#timer = undefined
  }

  async #runNext(job: Job, signal: AbortSignal | undefined): Promise<number> {
    const { name } = job.address
    while (this.#running.has(name)) await abortable(this.#running.get(name)!.ended, signal)
    return this.#run(job, signal)
  }

  #run({ address, source }: Job, signal: AbortSignal | undefined): Promise<number> {
    const packing = packThread(this.#backend, address, { signal, onProgress: () => this.#steps++ })
    const ended = packing
      .then(
        () => this.#steps++,
        () => {},
      )
      .then(() => {
        this.#running.delete(address.name)
        this.#waiting.wake(address.name)
        this.#start()
      })
    this.#due.delete(address.name)
    this.#running.set(address.name, { address, source, ended })
    return packing
  }

  #report({ key: { sessionId, threadId } }: Address, cause: unknown): void {
    const thread = `Thread ${JSON.stringify(threadId)} of session ${JSON.stringify(sessionId)}`
    const message = `${thread} was not packed (${reasonOf(cause)}). Its events are safe, and a later write tries again.`
    if (!this.#stopped.signal.aborted) this.#warn({ code: 'JOURNAL_PACKING_FAILED', message, cause })
  }
}
