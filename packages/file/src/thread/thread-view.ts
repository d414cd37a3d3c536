import { join } from 'node:path'
import { type ThreadState, UNUSED_THREAD } from '@journal/core/store'
import type { Context } from '../context.js'
import { isSettled } from '../disk/disk.js'
import type { Log } from '../journal/log.js'
import { isIntact } from '../journal/scan.js'
import { SEGMENT_BYTES, type Tip } from '../journal/segment.js'
import { Descriptor } from './descriptor.js'
import { Gate } from './gate.js'
import type { Glance } from './glance.js'
import { JournalDirectory } from './journal-directory.js'

const LOOKS_WITHOUT_GATE = 3

/**
 * Keeps up with what is committed to one thread, whichever process wrote it.
 *
 * Usually one `stat` shows that nothing has changed, or else the descriptor names the segment's very end. Bytes beyond
 * the descriptor belong to a commit in flight if a writer has the segment locked, and are then ignored. In any other
 * case the journal is read behind the gate.
 */
export class ThreadView {
  readonly journal: JournalDirectory
  readonly descriptor: Descriptor
  readonly #context: Context
  readonly #directory: string
  readonly #gate: Gate
  #log: Log | undefined
  #hasGate = false
  #hasWarned = false

  constructor(context: Context, directory: string) {
    this.#context = context
    this.#directory = directory
    this.#gate = new Gate(context, join(directory, 'thread.lock'))
    this.journal = new JournalDirectory(context, directory)
    this.descriptor = new Descriptor(context.disk, directory)
  }

  /** Calls `use` with the log as of now, or with `undefined` for an unused thread. The log is good until it returns. */
  look<T>(deadline: number, use: (log: Log | undefined) => T): T | Promise<T> {
    if (this.#hasGate) {
      if (this.#log) return use(this.#log)
    } else {
      for (let looks = 0; looks < LOOKS_WITHOUT_GATE; looks++) {
        if (this.#refresh()) return use(this.#log)
        if (!this.#context.disk.stat(this.#directory)) return use(undefined)
      }
    }
    return this.hold(deadline, 'to read', async (log) => use(log))
  }

  /** Runs `work` behind the gate, where no one else changes the thread. */
  hold<T>(deadline: number, purpose: 'to read' | 'to write', work: (log: Log | undefined) => Promise<T>): Promise<T> {
    return this.#gate.pass(deadline, async () => {
      this.#hasGate = true
      try {
        if (!this.#refresh()) await this.#recover(purpose === 'to write')
        return await work(this.#log)
      } finally {
        this.#hasGate = false
      }
    })
  }

  glance(): Glance | undefined {
    const { disk } = this.#context
    if (this.#hasGate) return undefined
    if (!this.#log) return disk.stat(this.#directory) ? undefined : { state: UNUSED_THREAD, path: this.#directory }
    const { tip, path, file } = this.#log
    const now = Date.now()
    const stats = file.stat()
    const { ino, size, mtimeMs } = stats
    // Once the file is closed, only its time tells it from a later one with the same inode.
    if (size !== tip.end || !isSettled(stats, now)) return undefined
    // A full segment stays as it is when the thread goes on.
    return size < SEGMENT_BYTES ? { state: tip.state, path, ino, size, mtimeMs } : undefined
  }

  /** Sets the log that readers see. While there is none, they wait for the gate. */
  show(log: Log | undefined): void {
    if (log !== this.#log) this.#log?.file.close()
    this.#log = log
  }

  close(): void {
    this.show(undefined)
    this.#gate.close()
  }

  /** Returns false if the tip cannot be told without recovery. */
  #refresh(): boolean {
    if (this.#log && this.#log.sizeIfLast() === this.#log.tip.end) return true
    const tip = this.descriptor.read()
    const grown = tip && this.#log && continues(this.#log, tip) ? this.#log : undefined
    const log = grown ?? (tip && this.journal.openIfFits(tip))
    let isCurrent = false
    try {
      if (!tip || !log) return false
      const size = log.sizeIfLast(tip) ?? -1
      const unchecked = Math.max(tip.synced, grown?.tip.end ?? 0)
      isCurrent =
        (size === tip.end || (size > tip.end && this.#isBeingWritten(log, tip))) &&
        isIntact(log.file, unchecked, tip.end)
      if (isCurrent) log.tip = tip
      return isCurrent
    } finally {
      this.show(log)
      if (!isCurrent) this.show(undefined)
    }
  }

  #isBeingWritten({ file }: Log, tip: Tip): boolean {
    if (this.#hasGate) return false
    if (file.tryLock(true)) {
      file.unlock()
      return false
    }
    // The writer vouches for the descriptor as it is now, which may not be the one that was read before.
    const vouched = this.descriptor.read()
    return vouched?.end === tip.end && vouched.segment === tip.segment
  }

  async #recover(mustRepair: boolean): Promise<void> {
    const { readOnly, staging } = this.#context
    const described = this.descriptor.read()
    const log = await this.journal.recover(described)
    this.show(log)
    if (described && !this.#hasWarned && isAhead(described, log?.tip.state ?? UNUSED_THREAD)) {
      this.#hasWarned = true
      const { generation, sequence } = described.state
      const message = `${this.journal.path} once reached ${generation}:${sequence}, and has lost its end since.`
      process.emitWarning(message, { code: 'JOURNAL_SHORTENED' })
    }
    if (!log || readOnly) return
    this.descriptor.write(log.tip)
    await staging.emptyTrash()
    // A full disk has no room for the torn bytes, and must not stop reading.
    await this.journal.cutTornTail(log).catch((error) => {
      if (mustRepair) throw error
    })
  }
}

function isAhead({ state }: Tip, found: ThreadState): boolean {
  return state.revision > found.revision || (state.generation === found.generation && state.sequence > found.sequence)
}

function continues(log: Log, { state, segment, end }: Tip): boolean {
  const { tip } = log
  const isSameSegment = state.generation === tip.state.generation && segment === tip.segment
  return isSameSegment && end >= tip.end && state.revision >= tip.state.revision && log.sizeIfLast() !== undefined
}
