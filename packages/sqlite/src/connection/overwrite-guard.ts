import { fstatSync, readdirSync, readSync, statSync } from 'node:fs'

// In the shared memory's header: https://sqlite.org/walformat.html
const SALTS = 32
const PAGES_COPIED = 96
const PAGES_ATTEMPTED = 128
// A look costs a quarter of a commit that is not synced, so a burst of commits shares one.
const LOOK_EVERY_MS = 1

/**
 * Notices that the database was overwritten in place. While there is a write-ahead log, SQLite writes to the database
 * only in a checkpoint, which any process notes in the shared memory before it starts. So a file that has changed
 * while that note has not was written to by something else.
 */
export class OverwriteGuard {
  readonly #file: string
  readonly #header = Buffer.alloc(PAGES_ATTEMPTED + 4)
  #descriptor: number | undefined
  /** Absent while a checkpoint is unfinished, which may write at any time. */
  #checkpoints: string | undefined
  #modifiedAt: number | undefined
  #lookedAt = -Infinity
  #hasJustLooked = false

  constructor(file: string) {
    this.#file = file
    this.#descriptor = descriptorOf(`${file}-shm`)
    this.#followLog()
  }

  /** This connection's own write may have been a checkpoint, or have started the log again. */
  afterWrite(): void {
    if (this.#hasJustLooked) this.#followLog()
  }

  #followLog(): void {
    const checkpoints = this.#readCheckpoints()
    if (checkpoints === this.#checkpoints) return
    this.#checkpoints = checkpoints
    this.#modifiedAt = this.#readTime()
  }

  isOverwritten(): boolean {
    const now = performance.now()
    this.#hasJustLooked = this.#descriptor !== undefined && now - this.#lookedAt >= LOOK_EVERY_MS
    if (!this.#hasJustLooked) return false
    this.#lookedAt = now
    const hasChanged = this.#readTime() !== this.#modifiedAt
    if (hasChanged && this.#checkpoints !== undefined && this.#checkpoints === this.#readCheckpoints()) {
      // It may have belonged to a second copy of SQLite in this process, which has closed it.
      const former = this.#descriptor
      this.#descriptor = descriptorOf(`${this.#file}-shm`)
      if (this.#descriptor === former) return true
      this.#checkpoints = undefined
    }
    this.#followLog()
    return false
  }

  #readTime(): number | undefined {
    return statSync(this.#file, { throwIfNoEntry: false })?.mtimeMs
  }

  #readCheckpoints(): string | undefined {
    const header = this.#header
    if (this.#descriptor === undefined) return undefined
    if (attempt(() => readSync(this.#descriptor!, header, 0, header.length, 0)) !== header.length) return undefined
    const copied = header.readUInt32LE(PAGES_COPIED)
    return copied === header.readUInt32LE(PAGES_ATTEMPTED)
      ? header.toString('latin1', SALTS, SALTS + 8) + copied
      : undefined
  }
}

/** SQLite's own, since closing another would drop the process's locks. There is none where they cannot be listed. */
function descriptorOf(path: string): number | undefined {
  const wanted = attempt(() => statSync(path))
  const isWanted = (descriptor: number) => {
    const stats = attempt(() => fstatSync(descriptor))
    return stats?.ino === wanted!.ino && stats.dev === wanted!.dev
  }
  return (
    wanted &&
    attempt(() => readdirSync('/dev/fd'))
      ?.map(Number)
      .findLast(isWanted)
  )
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}
