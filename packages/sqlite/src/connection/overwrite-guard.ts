import { fstatSync, readdirSync, readSync, statSync } from 'node:fs'

// In the shared memory's header: https://sqlite.org/walformat.html
const PAGES_LOGGED = 16
const SALTS = 32
const PAGES_COPIED = 96
const PAGES_ATTEMPTED = 128
// A look costs a quarter of a commit that is not synced, so a burst of commits shares one.
const LOOK_EVERY_MS = 1
// The first page changes whenever one is taken or freed, and the tables' roots follow it.
const SAMPLE_BYTES = 128 * 1024

/**
 * Notices that the database was overwritten in place. While there is a write-ahead log, SQLite writes to the database
 * only in a checkpoint, which any process notes in the shared memory before it starts. So a file that has changed
 * while that note has not was written to by something else. Its time says when to look, and its content decides, since
 * `touch` or a file system that flushes late changes only the time.
 */
export class OverwriteGuard {
  readonly #file: string
  readonly #header = Buffer.alloc(PAGES_ATTEMPTED + 4)
  #descriptor: number | undefined
  /** Absent while a checkpoint is unfinished, which may write at any time. */
  #checkpoints: string | undefined
  #modifiedAt: number | undefined
  #fileDescriptor: number | undefined
  #sample: Buffer | undefined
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
    if (checkpoints === undefined) return
    this.#modifiedAt = this.#readTime()
    this.#sample = this.#readSample()
  }

  isOverwritten(): boolean {
    const now = performance.now()
    this.#hasJustLooked = this.#descriptor !== undefined && now - this.#lookedAt >= LOOK_EVERY_MS
    if (!this.#hasJustLooked) return false
    this.#lookedAt = now
    const modifiedAt = this.#readTime()
    if (modifiedAt !== this.#modifiedAt && this.#isNoteUnchanged()) {
      const sample = this.#readSample()
      const differs = sample && this.#sample && !sample.equals(this.#sample)
      // It may have belonged to a second copy of SQLite in this process, which has closed it.
      this.#descriptor = descriptorOf(`${this.#file}-shm`, this.#descriptor)
      // A checkpoint may have begun meanwhile, or the note may have been read in the middle of a change.
      if (differs && this.#isNoteUnchanged()) return true
      this.#modifiedAt = modifiedAt
    }
    this.#followLog()
    return false
  }

  #isNoteUnchanged(): boolean {
    return this.#checkpoints !== undefined && this.#checkpoints === this.#readCheckpoints()
  }

  #readSample(): Buffer | undefined {
    const descriptor = (this.#fileDescriptor = descriptorOf(this.#file, this.#fileDescriptor))
    if (descriptor === undefined) return undefined
    const sample = Buffer.allocUnsafe(SAMPLE_BYTES)
    return attempt(() => sample.subarray(0, readSync(descriptor, sample, 0, SAMPLE_BYTES, 0)))
  }

  #readTime(): number | undefined {
    return statSync(this.#file, { throwIfNoEntry: false })?.mtimeMs
  }

  #readCheckpoints(): string | undefined {
    const header = this.#header
    if (this.#descriptor === undefined) return undefined
    if (attempt(() => readSync(this.#descriptor!, header, 0, header.length, 0)) !== header.length) return undefined
    const copied = header.readUInt32LE(PAGES_COPIED)
    // A log that starts again gets its salts first, and its counts a moment later.
    return copied === header.readUInt32LE(PAGES_ATTEMPTED) && copied <= header.readUInt32LE(PAGES_LOGGED)
      ? header.toString('latin1', SALTS, SALTS + 8) + copied
      : undefined
  }
}

/** SQLite's own, since closing another would drop the process's locks. There is none where they cannot be listed. */
function descriptorOf(path: string, known?: number): number | undefined {
  const wanted = attempt(() => statSync(path))
  const isWanted = (descriptor: number) => {
    const stats = attempt(() => fstatSync(descriptor))
    return stats?.ino === wanted!.ino && stats.dev === wanted!.dev
  }
  if (wanted && known !== undefined && isWanted(known)) return known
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
