import { join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import {
  type AppendRequest,
  type Head,
  type Page,
  type ReadRequest,
  type StageKey,
  type StageRequest,
  type SwapRequest,
  satisfies,
  stateAfter,
  type ThreadKey,
  type ThreadState,
  UNUSED_THREAD,
} from '@journal/core/store'
import type { Context } from '../context.js'
import { OutcomeUnknown } from '../disk/faults.js'
import { Pace } from '../disk/file.js'
import { IdIndex, INDEX_FILE } from '../ids/id-index.js'
import type { Log } from '../journal/log.js'
import { checksumOf } from '../journal/record.js'
import { createSegment, encodeCommit, SEGMENT_BYTES } from '../journal/segment.js'
import type { Glance } from './glance.js'
import { addPart, completeStage } from './stage.js'
import type { StoredThread } from './stored-thread.js'
import { ThreadView } from './thread-view.js'

/** With relaxed durability, a thread is synced once it is this far ahead. It bounds what a cold start must check. */
const RELAXED_BYTES = 256 * 1024

function stateOf(log: Log | undefined): ThreadState {
  return log?.tip.state ?? UNUSED_THREAD
}

/** One thread's directory. */
export class ThreadFiles implements StoredThread {
  readonly #context: Context
  readonly #key: ThreadKey
  readonly #view: ThreadView
  readonly #index: IdIndex
  readonly #readPace = new Pace()

  constructor(context: Context, key: ThreadKey) {
    const directory = context.layout.directoryOf(key)
    this.#context = context
    this.#key = key
    this.#view = new ThreadView(context, directory)
    this.#index = new IdIndex(context, join(directory, INDEX_FILE))
  }

  async head(ids: readonly string[], deadline: number): Promise<Head> {
    const state = await this.#view.look(deadline, stateOf)
    if (ids.length === 0 || state.sequence === 0) return { state, found: [] }
    return this.#view.hold(deadline, 'to read', async (log) => ({
      state: stateOf(log),
      found: log ? await this.#index.find(log, ids) : [],
    }))
  }

  async read(request: ReadRequest, deadline: number): Promise<Page> {
    for (;;) {
      const { tip, frames } = await this.#view.look(deadline, (log) => ({ tip: log?.tip, frames: log?.read(request) }))
      const page = { state: tip?.state ?? UNUSED_THREAD, frames: frames ?? [] }
      // Reading is synchronous, so without this a long replay would never let the event loop turn.
      if (this.#readPace.isDue(page.frames.reduce((size, { text }) => size + text.length, 0))) await nextTurn()
      if (!tip || request.after + 1 >= tip.segment) return page
      // Earlier segments are opened by name, and a swap in another process would have made them seem lost.
      if ((await this.#view.look(deadline, stateOf)).generation === tip.state.generation) return page
    }
  }

  append(request: AppendRequest, deadline: number): Promise<number | undefined> {
    return this.#view.hold(deadline, 'to write', async (log) => {
      if (!satisfies(stateOf(log), request.condition)) return undefined
      if (!log || log.tip.end >= SEGMENT_BYTES) log = await this.#startSegment(log)
      const { frames } = request
      const ids = frames.length === 1 ? frames[0]!.ids : frames.flatMap((frame) => frame.ids)
      if (ids.length > 0 && (await this.#index.find(log, ids)).length > 0) return undefined
      return this.#commit(log, request)
    })
  }

  stage(request: StageRequest, deadline: number): Promise<void> {
    return this.#view.hold(deadline, 'to read', async (log) => {
      const { generation, revision } = stateOf(log)
      const canStillSwap = request.generation > generation || revision === 0
      if (canStillSwap) await addPart(this.#context, request)
    })
  }

  async swap({ key, condition, state, stage }: SwapRequest, deadline: number): Promise<boolean> {
    const view = this.#view
    const swapped = await view.hold(deadline, 'to read', async (log) => {
      if (!satisfies(stateOf(log), condition)) return false
      const { directory, tip } = await completeStage(this.#context, key, stage, state)
      if (!log) await this.#startSegment(undefined)
      // If the swap is cut short, this sends the next process to recovery, which clears up after it.
      await view.descriptor.remove()
      view.show(undefined)
      await view.journal.swapIn(directory)
      view.descriptor.write(tip)
      return true
    })
    if (swapped) await this.#context.staging.collect({ key, generation: state.generation })
    return swapped
  }

  async discard(request: StageKey, deadline: number): Promise<void> {
    const { disk, staging } = this.#context
    const directory = staging.directoryOf(request)
    if (!disk.stat(directory)) return
    await this.#view.hold(deadline, 'to read', async () => staging.throwAway(directory))
    await staging.emptyTrash()
  }

  glance(): Glance | undefined {
    return this.#view.glance()
  }

  close(): void {
    this.#view.close()
  }

  async #startSegment(full: Log | undefined): Promise<Log> {
    const { disk, layout } = this.#context
    const { journal, descriptor } = this.#view
    if (!full) {
      disk.makeDirectory(journal.path)
      await layout.establish(this.#key)
    } else if (full.tip.synced < full.tip.end) await full.file.sync()
    // A full segment without events has the same name as the new one, which replaces it.
    const tip = await createSegment(disk, journal.path, stateOf(full))
    await disk.syncDirectory(journal.path)
    const log = journal.open(tip)
    this.#view.show(log)
    descriptor.write(tip)
    return log
  }

  async #commit(log: Log, request: AppendRequest): Promise<number> {
    const { file, tip } = log
    const { frames } = request
    const { descriptor } = this.#view
    const state = stateAfter(tip.state, request)
    // Tells readers to go by the descriptor. Without this lock they wait for the gate, which is only slower.
    const isAnnounced = descriptor.isCurrent && file.tryLock()
    try {
      const encoded = encodeCommit(tip.state, frames, state, tip.end - tip.synced)
      // Nearly every commit is one frame. A longer one is encoded piece by piece, and the index reads it back.
      const only = frames.length === 1 && request.header === undefined ? encoded.next().value : undefined
      const end = await file.writeAll(tip.end, only ? [only] : encoded)
      const mustSync = !this.#context.relaxed || end - tip.synced > RELAXED_BYTES
      if (mustSync) await file.sync()
      log.tip = { state, segment: tip.segment, end, synced: mustSync ? end : tip.synced }
      descriptor.write(log.tip)
      const anchor = only && { segment: tip.segment, offset: tip.end, end, checksum: checksumOf(only) }
      if (anchor) this.#index.note(log, frames[0]!.ids, tip.state.sequence + 1, anchor)
      return state.sequence
    } catch (error) {
      // No reader has seen these bytes. Once they are gone for good, the append has certainly failed.
      try {
        file.truncate(tip.end)
        await file.writeAll(tip.synced, file.pieces(tip.synced, tip.end))
        await file.sync()
      } catch {
        throw new OutcomeUnknown(error)
      }
      throw error
    } finally {
      if (isAnnounced) file.unlock()
    }
  }
}
