import { JournalError, ThreadCursorConflictError, ThreadDeletedError, ThreadJournalReplacedError } from '@journal/core'
import { ignoring } from '../errors.js'
import type { WorkflowThread } from '../events.js'
import { loadSnapshot, rowCount, saveSnapshot, type View } from './snapshot.js'
import { EMPTY_STATE, fold } from './state.js'

const SNAPSHOT_EVERY_EVENTS = 200
const OVERDUE_INTERVALS = 4

const ifStale = ignoring(ThreadDeletedError, ThreadJournalReplacedError, ThreadCursorConflictError)

/** This process's copy of a workflow's state. */
export class Replica {
  readonly #thread: WorkflowThread
  #view: View | undefined
  #snapshotAt = 0
  #saving: Promise<void> | undefined
  #reading: Promise<unknown> = Promise.resolve()
  #nextRead: Promise<View> | undefined

  constructor(thread: WorkflowThread) {
    this.#thread = thread
  }

  /** It may be behind. */
  get lastSeen(): View | undefined {
    return this.#view
  }

  /** Holds all that was committed before the call. Calls that wait together share one read. */
  refresh(): Promise<View> {
    return (this.#nextRead ??= this.#reading.then(() => {
      this.#nextRead = undefined
      const read = this.#catchUp()
      this.#reading = read.catch(() => {})
      return read
    }))
  }

  /** Takes the view that a commit led to, and snapshots it if one is due. */
  async committed(view: View): Promise<void> {
    this.#advance(view)
    // Spacing by size keeps the cost of snapshots constant for each event.
    const interval = Math.max(SNAPSHOT_EVERY_EVENTS, 2 * rowCount(view.state))
    const behind = view.cursor.sequenceNumber - this.#snapshotAt
    if (behind < interval) return
    this.#saving ??= this.#save(view).finally(() => (this.#saving = undefined))
    // Processes that exit after each step would otherwise never finish one.
    if (behind >= OVERDUE_INTERVALS * interval) await this.#saving
  }

  async #save(view: View): Promise<void> {
    // A snapshot only saves time, so its failure is not the step's.
    await saveSnapshot(this.#thread, view).catch(() => {})
    this.#snapshotAt = view.cursor.sequenceNumber
  }

  async #catchUp(): Promise<View> {
    let view = this.#view && (await this.#foldFrom(this.#view).catch(ifStale))
    if (!view) {
      this.#view = undefined
      view = await this.#load()
    }
    return this.#advance(view)
  }

  async #load(): Promise<View> {
    const snapshot = await loadSnapshot(this.#thread).catch(ignoring(JournalError))
    const resumed = snapshot && (await this.#foldFrom(snapshot).catch(ifStale))
    this.#snapshotAt = resumed ? snapshot.cursor.sequenceNumber : 0
    return resumed ?? (await this.#foldFrom(undefined))!
  }

  /** Reads the view's own last event again, which shows in the same round trip whether the store still has it. */
  async #foldFrom(from: View | undefined): Promise<View | undefined> {
    const known = from?.cursor.sequenceNumber ?? 0
    const after = from && { ...from.cursor, sequenceNumber: Math.max(known - 1, 0) }
    let isIntact = known === 0
    let eventId: string | undefined
    const { state, cursor } = await this.#thread.project(
      (before, event) => {
        eventId = event.eventId
        if (event.threadSequenceNumber > known) return isIntact ? fold(before, event) : before
        isIntact = eventId === from!.eventId
        return before
      },
      from?.state ?? EMPTY_STATE,
      { after },
    )
    return isIntact ? { state, cursor, eventId } : undefined
  }

  #advance(view: View): View {
    const known = this.#view?.cursor
    const { generation, sequenceNumber } = view.cursor
    if (!known || (generation - known.generation || sequenceNumber - known.sequenceNumber) > 0) this.#view = view
    return this.#view!
  }
}
