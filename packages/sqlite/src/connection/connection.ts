import { setTimeout as sleep, setImmediate as yieldToEventLoop } from 'node:timers/promises'
import { isMainThread } from 'node:worker_threads'
import { JournalClosedError } from '@journal/core'
import { OutcomeUnknownError, type StoreSettings } from '@journal/core/store'
import type { Driver, OpenDriver, Statement } from '../drivers/driver.js'
import { isBusy, locked, mayHaveCommitted, refusal } from '../failures.js'
import { FileGuard } from './file-guard.js'
import { type Opened, openFile } from './open-file.js'
import { type Pragmas, pragmasFor, setPragmas, whileBorrowed } from './pragmas.js'

/** A file to open, or a connection that the application lends. */
export type Source = { readonly path: string; readonly open: OpenDriver } | { readonly borrowed: Driver }

export interface Settings extends StoreSettings {
  readonly prefix: string
}

type Checkpoint = [busy: number, pagesInLog: number, pagesCopied: number]

// Short and constant: SQLite has no queue for its lock, so whoever backs off further waits longer.
const MAX_RETRY_DELAY_MS = 4
const MAX_TURN_MS = 5
const CONTENDED_MS = 1000
const LOOK_EVERY_MS = 100

/** Runs whole transactions on a database, and waits for its locks without sleeping on the event loop. */
export class Connection {
  readonly isBorrowed: boolean
  readonly #source: Source
  readonly #readOnly: boolean
  readonly #warn: Settings['warn']
  readonly #pragmas: { read: Pragmas; write: Pragmas }
  readonly #sql = {
    begin: this.prepare('BEGIN'),
    // A deferred transaction would fail at its first write whenever another process had committed since its read.
    beginWriting: this.prepare('BEGIN IMMEDIATE'),
    commit: this.prepare('COMMIT'),
    rollback: this.prepare('ROLLBACK'),
  }
  #opened: Opened | undefined
  #borrowedFile: string | undefined
  #guard: FileGuard | undefined
  #lookTimer: NodeJS.Timeout | undefined
  #turnStartedAt: number | undefined
  #busyAt = -Infinity
  #isClosed = false

  constructor(source: Source, settings: Settings) {
    this.isBorrowed = 'borrowed' in source
    this.#source = source
    this.#readOnly = settings.readOnly
    this.#warn = settings.warn
    this.#pragmas = pragmasFor(settings)
  }

  /** Only for work that `read`, `write` or `run` is running. */
  get driver(): Driver {
    return this.#opened!.driver
  }

  /** What to call the database in a message. */
  get name(): string {
    return 'path' in this.#source ? this.#source.path : (this.#borrowedFile ?? 'the Database')
  }

  /** The database's file with links resolved, or `''` if it has none. */
  file(): string {
    return this.driver.prepare<[number, string, string]>('PRAGMA database_list').get()![2]
  }

  /** From now on, fails every call once the files that are open at this moment are no longer the database. */
  guardFiles(): void {
    const file = this.file()
    if (file === '' || this.#opened!.isOutdated) return
    this.#borrowedFile = file
    this.#guard = new FileGuard(this.name, file, this.#warn)
    if (!this.#readOnly) this.#lookTimer ??= setInterval(() => void this.#look(), LOOK_EVERY_MS).unref()
  }

  /** Sets for good, on the store's own connection, what a borrowed one gets for the length of each transaction. */
  configure(): void {
    if (!this.isBorrowed) setPragmas(this.driver, this.#pragmas.write)
  }

  /** The statement is compiled at its first use, so that opening pays for none. */
  prepare<Row = never>(sql: string): Statement<Row> {
    let compiled: Statement<Row>
    let owner: Opened | undefined
    const statement = () => {
      if (owner !== this.#opened) [compiled, owner] = [this.driver.prepare<Row>(sql), this.#opened]
      return compiled
    }
    return {
      get: (...values) => statement().get(...values),
      all: (...values) => statement().all(...values),
      run: (...values) => statement().run(...values),
    }
  }

  /** Runs `work` on one snapshot. */
  async read<T>(work: () => T, timeoutMs: number): Promise<T> {
    // Every call is synchronous underneath, so a loop of awaited reads would otherwise starve timers and sockets.
    const startsTurn = this.#turnStartedAt === undefined
    if (this.#turnIsOver()) await yieldToEventLoop()
    const read = () => {
      // A read acknowledges nothing, so those of one turn share a look at the files.
      if (startsTurn || this.#guard?.hasFailed) this.#checkFiles(this.#guard?.failure())
      return this.#transaction(this.#sql.begin, work)
    }
    return this.#retry(read, this.#pragmas.read, timeoutMs)
  }

  /** Runs `work` under the write lock, and commits. It may run again if its transaction was rolled back. */
  write<T>(work: () => T, timeoutMs: number): Promise<T> {
    const committed = () => {
      const result = work()
      this.#commit()
      this.#guard?.afterWrite()
      return result
    }
    const write = () => {
      this.#checkFiles(this.#guard?.failureToWrite())
      if (this.#shouldLookAtLock() && this.#isLocked()) throw locked()
      return this.#transaction(this.#sql.beginWriting, committed)
    }
    return this.#retry(write, this.#pragmas.write, timeoutMs)
  }

  /** Runs `work` outside any transaction, which some pragmas need and which makes a poll cheaper. */
  run<T>(work: () => T, timeoutMs: number): Promise<T> {
    return this.#retry(work, this.#pragmas.read, timeoutMs)
  }

  /** Moves the write-ahead log into the database and empties it. Returns false if other connections are in the way. */
  emptyLog(): Promise<boolean> {
    const empty = () => {
      this.#checkFiles(this.#guard?.failureToWrite())
      const [busy] = this.#checkpoint('TRUNCATE')
      this.#guard?.afterWrite()
      return busy === 0
    }
    return this.#retry(empty, this.#pragmas.write, 0)
  }

  async close(): Promise<void> {
    clearInterval(this.#lookTimer)
    await this.#look()
    this.#isClosed = true
    if (this.isBorrowed) this.#opened?.driver.release?.()
    else this.#opened?.driver.close()
  }

  async #retry<T>(work: () => T, pragmas: Pragmas, timeoutMs: number): Promise<T> {
    const deadline = performance.now() + timeoutMs
    for (;;) {
      if (this.#isClosed) throw new JournalClosedError()
      try {
        this.#connect()
        if (!this.isBorrowed) return work()
        return whileBorrowed(this.driver, pragmas, work)
      } catch (error) {
        if (error instanceof OutcomeUnknownError) throw error.cause
        if (isBusy(error)) this.#busyAt = performance.now()
        if (!isBusy(error) || this.#busyAt >= deadline) throw refusal(error, this.name)
      }
      await sleep(1 + Math.floor(Math.random() * MAX_RETRY_DELAY_MS))
    }
  }

  #connect(): void {
    const previous = this.#opened
    if (previous && !previous.isOutdated?.()) return
    const source = this.#source
    this.#opened = 'path' in source ? openFile(source.open, source.path, this.#readOnly) : { driver: source.borrowed }
    if (!previous) return
    previous.driver.close()
    this.guardFiles()
  }

  /** A store that is idle or closing has no call to notice a restored backup before another process opens that. */
  async #look(): Promise<void> {
    try {
      if (this.#readOnly || !this.#guard?.failureToWrite()) return
      clearInterval(this.#lookTimer)
      await this.run(() => this.#checkFiles(this.#guard?.failureToWrite()), 0)
    } catch {
      // The next call meets the same failure, and has a caller to tell.
    }
  }

  #checkFiles(failure: Error | undefined): void {
    if (!failure) return
    // The next connection would lay this log over whatever file has the name by then, such as a restored backup.
    // Its commits belong in the file that they were made to, wherever that has gone.
    if (!this.#readOnly && this.#guard!.logIsOrphaned()) this.#checkpoint('TRUNCATE')
    throw failure
  }

  #shouldLookAtLock(): boolean {
    return !isMainThread && this.driver.hasFragileErrors === true && performance.now() - this.#busyAt < CONTENDED_MS
  }

  /** A checkpoint is the one statement that reports a taken write lock with no error. A reader would stop it short. */
  #isLocked(): boolean {
    const [busy, pagesInLog, pagesCopied] = this.#checkpoint('FULL')
    return busy === 1 && pagesInLog === pagesCopied
  }

  #checkpoint(mode: 'FULL' | 'TRUNCATE'): Checkpoint {
    return this.driver.prepare<Checkpoint>(`PRAGMA main.wal_checkpoint(${mode})`).get()!
  }

  #transaction<T>(begin: Statement, work: () => T): T {
    begin.run()
    try {
      return work()
    } finally {
      if (this.driver.inTransaction()) this.#sql.rollback.run()
    }
  }

  #commit(): void {
    try {
      this.#sql.commit.run()
    } catch (cause) {
      throw mayHaveCommitted(cause) ? new OutcomeUnknownError(cause) : cause
    }
  }

  #turnIsOver(): boolean {
    if (this.#turnStartedAt !== undefined) return performance.now() - this.#turnStartedAt > MAX_TURN_MS
    this.#turnStartedAt = performance.now()
    setImmediate(() => (this.#turnStartedAt = undefined))
    return false
  }
}
