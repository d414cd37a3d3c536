import { type Stats, statSync } from 'node:fs'
import { dirname } from 'node:path'
import type { StoreUnavailableError } from '@journal/core'
import { nothingChanged, type Warn } from '@journal/core/store'
import { OverwriteGuard } from './overwrite-guard.js'

// A directory that changes twice within one tick of its file system's clock has the same time after both.
const FINE_TICK_MS = 20
const COARSE_TICK_MS = 2000

/** No other file can take a file's number while SQLite holds it open. */
function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false })
  return stats && `${stats.dev}:${stats.ino}`
}

/** SQLite goes on writing to files that have lost their names. This notices, and never forgets. */
export class FileGuard {
  readonly #path: string
  readonly #log: string
  readonly #identities: ReadonlyMap<string, string | undefined>
  readonly #directory: string
  readonly #isLinked: boolean
  /** The directory as it was when every file was last found in place. */
  #verified: Stats | undefined
  #lost: string | undefined
  readonly #file: string
  readonly #warn: Warn
  #overwrites: OverwriteGuard | undefined

  /** `path` is the database's as it was given, and `file` is where its links lead. */
  constructor(path: string, file: string, warn: Warn) {
    this.#file = file
    this.#warn = warn
    this.#path = path
    this.#directory = dirname(file)
    this.#isLinked = path !== file
    this.#log = `${file}-wal`
    const present = [path, this.#log, `${file}-shm`].map((name) => [name, identityOf(name)] as const)
    this.#identities = new Map(present.filter(([, identity]) => identity))
    if (!this.#identities.has(path)) this.#lost = path
  }

  get hasFailed(): boolean {
    return this.#lost !== undefined
  }

  /** The error to fail with, unless every file is still the one that was opened. */
  failure(): StoreUnavailableError | undefined {
    this.#lost ??= this.#findLost()
    if (this.#lost === undefined) return undefined
    return nothingChanged(
      `${JSON.stringify(this.#lost)} was deleted, moved or replaced while the store had it open.`,
      'Close every journal on this database, put the right file in place, then open it again.',
    )
  }

  /** The same, and also if the file was overwritten in place. */
  failureToWrite(): StoreUnavailableError | undefined {
    const failure = this.failure()
    if (failure || !(this.#overwrites ??= new OverwriteGuard(this.#file)).isOverwritten()) return failure
    this.#lost = this.#path
    // Closing lays the log over the new content, and an idle store has no call that could say so.
    const message = `${JSON.stringify(this.#path)} was overwritten while the store had it open, and is not sound. Close every connection, remove its -wal and -shm files, and restore it again.`
    this.#warn({ code: 'JOURNAL_FILE_OVERWRITTEN', message })
    return this.failure()
  }

  afterWrite(): void {
    this.#overwrites?.afterWrite()
  }

  /** Whether the write-ahead log has been left beside another database, or none. */
  logIsOrphaned(): boolean {
    return !this.#isInPlace(this.#path) && this.#isInPlace(this.#log)
  }

  // Looking at the log itself makes Linux record the exact time of its next write, which slows that commit's sync by
  // a third. So the files are looked at only when their directory has changed.
  #findLost(): string | undefined {
    const now = Date.now()
    const directory = statSync(this.#directory, { throwIfNoEntry: false })
    if (directory && directory.ino === this.#verified?.ino && directory.mtimeMs === this.#verified.mtimeMs)
      return this.#isLinked && !this.#isInPlace(this.#path) ? this.#path : undefined
    const tickMs = directory && directory.mtimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS
    this.#verified = directory && Math.abs(now - directory.mtimeMs) > tickMs ? directory : undefined
    return [...this.#identities.keys()].find((name) => !this.#isInPlace(name))
  }

  #isInPlace(name: string): boolean {
    return identityOf(name) === this.#identities.get(name)
  }
}
