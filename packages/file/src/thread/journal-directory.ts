import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { CorruptEventError } from '@journal/core'
import type { Context } from '../context.js'
import { OutcomeUnknown, unlessMissing } from '../disk/faults.js'
import { writeWhole } from '../disk/file.js'
import { INDEX_FILE } from '../ids/id-index.js'
import { Log } from '../journal/log.js'
import { firstRecord } from '../journal/record.js'
import { scanSegment } from '../journal/scan.js'
import { decodeState, listSegments, segmentPath, type Tip } from '../journal/segment.js'

/**
 * A thread's `journal/`: how another takes its place, and how it is put right after a crash.
 *
 * A swap moves the new journal to `journal.next`, moves `journal` away, which is the commit, and then gives the new one
 * its name. So `journal.next` counts exactly when there is no `journal`.
 */
export class JournalDirectory {
  readonly path: string
  readonly #context: Context
  readonly #thread: string
  readonly #next: string
  readonly #old: string

  constructor(context: Context, threadDirectory: string) {
    this.#context = context
    this.#thread = threadDirectory
    this.path = join(threadDirectory, 'journal')
    this.#next = `${this.path}.next`
    this.#old = `${this.path}.old`
  }

  open(tip: Tip, directory = this.path): Log {
    return new Log(this.#context.disk, directory, tip, this.#context.readOnly ? 'read' : 'write')
  }

  /** Opens the journal at a descriptor's tip, unless the segment is missing, shorter or of another time. */
  openIfFits(tip: Tip, directory = this.path): Log | undefined {
    const log = unlessMissing(() => this.open(tip, directory))
    let fits = false
    try {
      const size = log?.file.stat().size ?? 0
      if (!log || size < tip.end) return undefined
      const opening = firstRecord(log.file, 0, size)
      if (opening?.count === 0) decodeState(opening, segmentPath(directory, tip.segment))
      fits = !opening || (opening.generation === tip.state.generation && opening.revision <= tip.state.revision)
      return fits ? log : undefined
    } finally {
      if (!fits) log?.file.close()
    }
  }

  /** Finds the tip in the journal itself, and makes all up to it durable. `undefined` if there is no journal. */
  async recover(described: Tip | undefined): Promise<Log | undefined> {
    const { disk, readOnly } = this.#context
    const directory = disk.stat(this.path) ? this.path : this.#next
    const segment = listSegments(disk, directory).at(-1)
    if (segment === undefined) return undefined
    const tip = await this.#findTip(directory, segment, described)
    await disk.syncDirectory(directory)
    await disk.syncDirectory(this.#thread)
    if (!readOnly) await this.#finishSwap()
    const log = this.open({ ...tip, synced: tip.end }, readOnly ? directory : this.path)
    try {
      // After a failed sync the kernel may take unwritten pages for clean. Writing them again makes this sync count.
      if (!readOnly) await log.file.writeAll(tip.synced, log.file.pieces(tip.synced, tip.end))
      await log.file.sync()
      return log
    } catch (error) {
      log.file.close()
      throw error
    }
  }

  /** Moves whatever lies beyond the tip to a file of its own. */
  async cutTornTail({ file, tip }: Log): Promise<void> {
    const { disk } = this.#context
    const { size } = file.stat()
    if (size === tip.end) return
    const saved = join(this.path, `torn-after-${tip.state.sequence}-${randomUUID()}.txt`)
    await writeWhole(disk, saved, join(this.path, 'draft'), file.pieces(tip.end, size))
    await disk.syncDirectory(this.path)
    file.truncate(tip.end)
    await file.sync()
    process.emitWarning(`An unfinished write was moved from the end of a journal to ${saved}.`, {
      code: 'JOURNAL_TORN_TAIL',
    })
  }

  /** Puts a complete and synced directory of segments in the journal's place. */
  async swapIn(staged: string): Promise<void> {
    const { disk } = this.#context
    await this.#finishSwap()
    disk.rename(staged, this.#next)
    await disk.syncDirectory(this.#thread)
    try {
      disk.rename(this.path, this.#old)
      await this.#finishSwap()
    } catch (error) {
      throw new OutcomeUnknown(error)
    }
  }

  /** Completes a swap that has committed, and drops one that has not. */
  async #finishSwap(): Promise<void> {
    const { disk, staging } = this.#context
    if (!disk.stat(this.path)) {
      disk.rename(this.#next, this.path)
      await disk.syncDirectory(this.#thread)
    }
    const leftovers = [this.#old, this.#next].filter((path) => disk.stat(path))
    if (leftovers.length === 0) return
    unlessMissing(() => disk.rename(join(this.path, INDEX_FILE), join(this.#thread, INDEX_FILE)))
    for (const path of leftovers) staging.throwAway(path)
    await disk.syncDirectory(this.#thread)
  }

  async #findTip(directory: string, segment: number, described: Tip | undefined): Promise<Tip> {
    const { disk } = this.#context
    const scanned = await scanSegment(disk, directory, segment)
    const witness = described?.segment === segment ? this.openIfFits(described, directory) : undefined
    witness?.file.close()
    // What the descriptor saw synced is no tear, even at the very end, and it may have a header that is damaged here.
    const known = witness && witness.tip.synced === witness.tip.end ? witness.tip : undefined
    if (known && (!scanned || scanned.end <= known.end)) return known
    if (!scanned && described?.segment === segment) {
      const { size } = disk.stat(segmentPath(directory, segment))!
      return { ...described, end: size, synced: size }
    }
    if (!scanned) {
      const cursor = { generation: described?.state.generation ?? 1, sequenceNumber: segment }
      throw new CorruptEventError(cursor, `nothing in ${segmentPath(directory, segment)} can be read.`)
    }
    const { state } = scanned
    if (known?.state.revision !== state.revision) return scanned
    return { ...scanned, state: { ...state, header: known.state.header } }
  }
}
