import { isStale } from '../access/cursor-check.js'
import { abortable } from '../async/abort.js'
import type { ThreadContext } from '../engine/engine.js'
import type { ReadOptions } from '../read/range.js'
import { checkFunction, checkInteger, checkOptions } from '../values/arguments.js'
import { cursorAfter } from '../values/cursor.js'
import type { Committed, Cursor } from '../values/event-types.js'
import { KIB } from '../values/limits.js'
import { checkDefinition, type ViewDefinition } from './definition.js'
import { keepState, withKeptState } from './kept-states.js'
import { behind, catchUp, type Folded, load, noteReadings, type ViewContext } from './load.js'
import { copyOf, newestPage, noSuchRow, readPage, type ViewPage, type ViewPageOptions } from './page.js'
import { saveHead, saveState } from './save.js'

export interface ViewState<State> {
  readonly state: State
  readonly cursor: Cursor
}

const SAVE_EVERY_EVENTS = 200
const SAVE_EVERY_SIZE = 512 * KIB
const OVERDUE_INTERVALS = 4

/**
 * A thread's events folded into a state, from a snapshot where there is one. It holds the state between calls.
 *
 * A view saves in the background once it is 200 events past its snapshot, or twice its number of rows if that is more.
 * It also saves once the events that it had to read take 512 KiB, or as much as the snapshot if that is more.
 * If the journal is already saving that view of the thread, it leaves that to a later call. The journal's `close` waits
 * for a save that has begun. The snapshot is a hidden thread that gains the changed rows with each save, and is
 * rewritten when over half of it is obsolete.
 *
 * - Loading never needs a write. On a read-only store, a view uses the snapshot that is there and saves none.
 * - Any number of processes may save at once. Saving leaves the thread's `updatedAt` as it is.
 * - A delete or replace removes the snapshot before the events go, so neither a crash nor a save under way leaves it
 *   behind.
 * - A snapshot serves only a reader whose registry has the same versions of the event types in it, and upcasts them
 *   alike. Any other reader folds the events, and fails where `read` would.
 */
export class View<State> {
  readonly #view: ViewContext<State>
  #folded: Folded<State> | undefined
  #current: ViewState<State> | undefined
  #reading: Promise<unknown> = Promise.resolve()
  #nextRead: Promise<ViewState<State>> | undefined

  /** @internal */
  constructor(source: ThreadContext, definition: ViewDefinition<State, any>) {
    this.#view = { source, definition: checkDefinition(definition) }
  }

  /** What the last `refresh` or `advance` led to, which may be behind. The same object until that changes. */
  get current(): ViewState<State> | undefined {
    return this.#current
  }

  /**
   * Gives the state with all that was committed before the call. Later calls read only what is new, and start again
   * after a replace, a delete or a rewind. Calls that wait together, with no signal, share one read.
   * @throws `UNKNOWN_EVENT` or `CORRUPT_EVENT` at an event that cannot be read.
   * @example
   * const { state, cursor } = await notes.refresh()
   */
  async refresh(options?: Pick<ReadOptions, 'signal'>): Promise<ViewState<State>> {
    const { signal } = checkOptions(options, ['signal'])
    if (this.#nextRead && !signal) return this.#nextRead
    const read = this.#reading.then(() => {
      if (this.#nextRead === read) this.#nextRead = undefined
      return this.#catchUp(signal)
    })
    this.#reading = read.catch(() => {})
    if (!signal) this.#nextRead = read
    return abortable(read, signal)
  }

  /**
   * Gives the state after an earlier event, named by its cursor or sequence number. It leaves `current` as it is.
   * @throws `THREAD_DELETED`, `JOURNAL_REPLACED` or `CURSOR_CONFLICT` if the cursor is stale.
   * @example
   * console.log((await notes.at(1)).state) // [ 'Hello' ]
   */
  async at(through: number | Cursor, options?: Pick<ReadOptions, 'signal'>): Promise<ViewState<State>> {
    const { signal } = checkOptions(options, ['signal'])
    const { state, cursor } = await load(this.#view, { through, signal })
    return { state, cursor }
  }

  /**
   * Gives the last rows of the current state, or those before one. It leaves `current` as it is. Unless the definition
   * has `indexed`, it loads the whole state. If it has, and the thread is past its snapshot, a page of the last rows
   * that follows within 3 seconds reads only the new events.
   * @throws `INVALID_ARGUMENT` if the row `before` is gone.
   * @example
   * const { rows, more } = await notes.page({ last: 50 })
   */
  async page(options: ViewPageOptions): Promise<ViewPage> {
    const checked = { ...checkOptions(options, ['last', 'before', 'counts', 'signal']) }
    checkInteger(checked.last, 'last', 0)
    if (checked.counts !== undefined) checkFunction(checked.counts, 'counts')
    const view = this.#view
    const isNewest = checked.before === undefined && view.definition.indexed !== undefined
    const again = isNewest && (await withKeptState(view, checked.signal, (kept) => newestPage(view, kept, checked)))
    if (again) return again
    const { page, folded, asked } = await readPage(view, checked)
    const isBusy = behind(folded) > 0
    // If a few events made it read the whole snapshot, they would do so for every page.
    const fellBack = asked !== undefined && folded.savedRows > asked && isBusy
    void this.#saveIfDue(folded, fellBack)
    if (!page) throw noSuchRow(checked.before)
    // A state that is much larger than its page would make each of the next ones slow.
    if (!isNewest || !isBusy || folded.savedRows > (asked ?? 0)) return page
    keepState(view, folded)
    return copyOf(page)
  }

  /**
   * Spares a writer the reading of its own commit. Pass the events that `append` gave, and the state after them from a
   * `reduce` that changes nothing in place. It is ignored unless they directly follow `current`. It waits only for a
   * snapshot that is long overdue, so that short-lived processes finish one.
   * @example
   * const { state } = await notes.refresh()
   * const { events } = await thread.append([{ type: 'NOTE', text: 'Bye' }])
   * await notes.advance([...state, 'Bye'], events)
   */
  async advance(state: State, events: readonly Committed<any>[]): Promise<void> {
    const former = this.#folded
    const [first] = events
    if (!former || first?.threadGeneration !== former.cursor.generation) return
    if (first.threadSequenceNumber !== former.cursor.sequenceNumber + 1) return
    const folded = { ...former, state, cursor: cursorAfter(events.at(-1)) }
    noteReadings(this.#view, folded, events)
    const isOverdue = intervalsBehind(folded) >= OVERDUE_INTERVALS
    const saving = this.#saveIfDue(this.#take(folded))
    if (isOverdue) await saving
  }

  /**
   * Brings the snapshot up to the thread's head, if that is at least `minEvents` (1) further. A view saves by itself;
   * this is for a moment that is known to be a good one. Calls that wait together share one save. A failure is a warning,
   * and never a rejection.
   * @example
   * await notes.save()
   */
  async save(options?: { minEvents?: number | undefined }): Promise<void> {
    const { minEvents = 1 } = checkOptions(options, ['minEvents'])
    checkInteger(minEvents, 'minEvents', 1)
    await saveHead(this.#view, minEvents)
  }

  async #catchUp(signal: AbortSignal | undefined): Promise<ViewState<State>> {
    const former = this.#folded
    let folded: Folded<State> | undefined
    try {
      folded = former && (await catchUp(this.#view, { ...former }, { signal }))
    } catch (error) {
      // The reducer may have changed the state in place.
      this.#folded = this.#current = undefined
      if (!isStale(error)) throw error
    }
    folded ??= await load(this.#view, { signal })
    const known = this.#folded
    if (!known || folded.cursor.sequenceNumber > known.cursor.sequenceNumber) {
      if (known) folded.savedAt = Math.max(folded.savedAt, known.savedAt)
      void this.#saveIfDue(this.#take(folded))
    }
    return this.#current!
  }

  #take(folded: Folded<State>): Folded<State> {
    this.#current = { state: folded.state, cursor: folded.cursor }
    return (this.#folded = folded)
  }

  #saveIfDue(folded: Folded<State>, isDue = false): Promise<void> | undefined {
    if (!isDue && !folded.distrusts && intervalsBehind(folded) < 1) return undefined
    return saveState(this.#view, folded)
  }
}

/** Spacing by size keeps the cost of snapshots constant for each event. */
function intervalsBehind(folded: Folded<unknown>): number {
  const { savedRows, savedSize, unsavedSize } = folded
  const byEvents = behind(folded) / Math.max(SAVE_EVERY_EVENTS, 2 * savedRows)
  return Math.max(byEvents, unsavedSize / Math.max(SAVE_EVERY_SIZE, savedSize))
}
