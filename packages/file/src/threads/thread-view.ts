import { join } from 'node:path'
import type { ThreadKey, ThreadState } from '@journal/core/store'
import type { Context } from '../context.js'
import { essentialsOf, isSameFile, isSettled, type Stats } from '../disk/disk.js'
import { FileLock } from '../disk/file-lock.js'
import { vanished } from '../failures.js'
import type { Log } from '../log/log.js'
import { LogDirectory } from '../log/log-directory.js'
import { isIntact } from '../log/scan.js'
import { SEGMENT_BYTES, type Tip } from '../log/segment.js'
import { Descriptor } from './descriptor.js'
import { recoverLog } from './recovery.js'
import type { StatValidatedState } from './stat-validated-state.js'

const TRIES_WITHOUT_LOCK = 3

/**
 * Keeps up with what is committed to one thread, whichever process wrote it.
 *
 * Usually one `stat` shows that nothing has changed, or else the descriptor names the segment's very end. Bytes beyond
 * the descriptor belong to a commit in flight if a writer has the segment locked, and are then ignored. In any other
 * case the log is read with the thread's lock.
 */
export class ThreadView {
  readonly directory: string
  readonly logDirectory: LogDirectory
  readonly descriptor: Descriptor
  readonly lock: FileLock
  readonly #context: Context
  readonly #key: ThreadKey
  #log: Log | undefined
  #hasLock = false
  /** Whether the lock's holder has seen or made a log. */
  #isUsed = false
  /** The thread's latest generation that this view has seen, and the store's directory at the time. */
  #seen: { readonly generation: number; readonly root: Stats | undefined } | undefined

  constructor(context: Context, key: ThreadKey) {
    this.#context = context
    this.#key = key
    this.directory = context.layout.directoryOf(key)
    this.lock = new FileLock(context, join(this.directory, 'thread.lock'))
    this.logDirectory = new LogDirectory(context, this.directory)
    this.descriptor = new Descriptor(context.disk, this.directory)
  }

  readonly stateOf = (log: Log | undefined): ThreadState => log?.tip.state ?? this.#context.purged.stateOf(this.#key)

  /** Calls `use` with the log as of now, or with `undefined` for an unused thread. The log is good until it returns. */
  readCurrent<T>(deadline: number, use: (log: Log | undefined) => T): T | Promise<T> {
    if (this.#hasLock) {
      if (this.#log) return use(this.#log)
    } else {
      for (let tries = 0; tries < TRIES_WITHOUT_LOCK; tries++) {
        if (this.#refresh()) return use(this.#log)
        if (!this.#context.disk.stat(this.directory)) return use(undefined)
      }
    }
    return this.withLock(deadline, 'to read', async (log) => use(log))
  }

  /** Runs `work` while no one else changes the thread. */
  withLock<T>(deadline: number, use: 'to read' | 'to write', work: (log: Log | undefined) => Promise<T>): Promise<T> {
    return this.lock.withLock(deadline, async () => {
      this.#hasLock = true
      try {
        if (!this.#refresh()) this.setLog(await recoverLog(this.#context, this, use === 'to write'))
        this.#isUsed = this.#log !== undefined
        if (!this.#log && use === 'to write' && this.#hasVanished()) {
          // Taking the lock made a directory, which would be in the way of the one that is put back.
          await this.lock.remove()
          this.#context.disk.removeIfEmpty(this.directory)
          throw vanished(this.directory)
        }
        const result = await work(this.#log)
        if (!this.#isUsed) await this.#leaveNoTrace(deadline)
        return result
      } finally {
        this.#hasLock = false
      }
    })
  }

  validatedState(): StatValidatedState | undefined {
    const { disk, purged } = this.#context
    if (this.#hasLock) return undefined
    if (!this.#log) {
      const path = purged.pathOf(this.#key)
      const stats = disk.stat(path)
      if (disk.stat(this.directory)) return undefined
      const files = [[this.directory, undefined] as const, [path, stats && essentialsOf(stats)] as const]
      return { state: this.stateOf(undefined), files }
    }
    const { tip, path, stats } = this.#log
    // Once the file is closed, only its time tells it from a later one with the same inode.
    if (stats.size !== tip.end || !isSettled(stats, Date.now())) return undefined
    // A full segment stays as it is when the thread goes on.
    return stats.size < SEGMENT_BYTES ? { state: tip.state, files: [[path, essentialsOf(stats)]] } : undefined
  }

  /** Sets the log that readers see. While there is none, they wait for the lock. */
  setLog(log: Log | undefined): void {
    if (log !== this.#log) this.#log?.file.close()
    this.#log = log
    if (!log) return
    this.#isUsed = true
    const { generation } = log.tip.state
    const { disk, layout } = this.#context
    if (generation !== this.#seen?.generation) this.#seen = { generation, root: disk.stat(layout.root) }
  }

  /** Sets the log at once, and resolves when the former one, whose segment was written over, is closed. */
  async replaceLog(log: Log): Promise<void> {
    const former = this.#log
    this.#log = undefined
    const closing = former?.file.closeReplaced()
    this.setLog(log)
    await closing
  }

  close(): void {
    this.setLog(undefined)
    this.lock.close()
  }

  /**
   * Whether a thread with no files has lost them to something other than a purge or a restore of the whole store.
   * Writing would start it anew, and those events would be lost when its directory is put back.
   */
  #hasVanished(): boolean {
    const { disk, layout, purged } = this.#context
    const seen = this.#seen
    if (!seen || !isSameFile(disk.stat(layout.root), seen.root)) return false
    const { generation } = purged.stateOf(this.#key)
    return generation === 1 || generation < seen.generation
  }

  /** Taking the lock made a directory, which would bring back the name of a thread that was purged. */
  async #leaveNoTrace(deadline: number): Promise<void> {
    const { disk, directories, readOnly } = this.#context
    if (readOnly || disk.stat(this.logDirectory.path)) return
    await this.lock.remove()
    await directories.prune(this.#key, deadline)
  }

  /** Returns false if the tip cannot be told without recovery. */
  #refresh(): boolean {
    if (this.#log?.isCurrent()) return true
    let log = this.#log
    let isCurrent = false
    try {
      const tip = this.descriptor.read()
      if (!tip) return false
      const grown = log && continues(log, tip) ? log : undefined
      log = grown ?? this.logDirectory.openIfFits(tip)
      const stats = log?.statIfLast(tip)
      if (!log || !stats) return false
      const unchecked = Math.max(tip.synced, grown?.tip.end ?? 0)
      isCurrent =
        (stats.size === tip.end || (stats.size > tip.end && this.#isBeingWritten(log, tip))) &&
        isIntact(log.file, unchecked, tip.end)
      if (isCurrent) log.adopt(tip, stats)
      return isCurrent
    } finally {
      this.setLog(log)
      if (!isCurrent) this.setLog(undefined)
    }
  }

  #isBeingWritten({ file }: Log, tip: Tip): boolean {
    if (this.#hasLock) return false
    if (file.tryLock(true)) {
      file.unlock()
      return false
    }
    // The writer vouches for the descriptor as it is now, which may not be the one that was read before.
    const vouched = this.descriptor.read()
    return vouched?.end === tip.end && vouched.segment === tip.segment && vouched.stamp === tip.stamp
  }
}

function continues(log: Log, { state, segment, stamp, end }: Tip): boolean {
  const { tip } = log
  const isSameSegment = state.generation === tip.state.generation && segment === tip.segment && stamp === tip.stamp
  return isSameSegment && end >= tip.end && state.revision >= tip.state.revision && log.statIfLast() !== undefined
}
