import { existsSync } from 'node:fs'
import { setTimeout as sleep, setImmediate as yieldToEventLoop } from 'node:timers/promises'
import { JournalClosedError } from '@journal/core'
import Sqlite, { type Database, type Statement } from 'better-sqlite3'
import { inCallersTransaction, isBusy, mayHaveCommitted, refusal, UnknownOutcome } from './faults.js'
import { type Pragmas, pragmasFor, setPragmas, withPragmas } from './pragmas.js'

export const IN_MEMORY = ':memory:'

export interface Settings {
  readonly prefix: string
  readonly relaxed: boolean
  readonly readOnly: boolean
}

// Short and constant: SQLite has no queue for its lock, so whoever backs off further waits longer.
const MAX_RETRY_DELAY_MS = 4
const MAX_TURN_MS = 5

/** Runs whole transactions on a database, and waits for its locks without sleeping on the event loop. */
export class Connection {
  readonly database: Database
  readonly isBorrowed: boolean
  readonly #pragmas: { read: Pragmas; write: Pragmas }
  readonly #controls = new Map<string, Statement>()
  #turnStartedAt: number | undefined
  #isClosed = false

  constructor(source: string | Database, settings: Settings) {
    this.isBorrowed = typeof source !== 'string'
    this.database = typeof source === 'string' ? openFile(source, settings.readOnly) : source
    this.#pragmas = pragmasFor(settings)
  }

  /** Sets for good, on the store's own connection, what a borrowed one gets for the length of each transaction. */
  configure(): void {
    if (!this.isBorrowed) setPragmas(this.database, this.#pragmas.write)
  }

  /** The statement gives numbers whatever the database's default, and rows as arrays. */
  prepare<Row = never>(sql: string): Statement<unknown[], Row> {
    const statement = this.database.prepare<unknown[], Row>(sql).safeIntegers(false)
    return statement.reader ? statement.raw() : statement
  }

  /** Runs `work` on one snapshot. */
  async read<T>(work: () => T, timeoutMs: number): Promise<T> {
    // Every call is synchronous underneath, so a loop of awaited reads would otherwise starve timers and sockets.
    if (this.#turnIsOver()) await yieldToEventLoop()
    return this.#retry(() => this.#transaction('BEGIN', work), this.#pragmas.read, timeoutMs)
  }

  /** Runs `work` under the write lock, and commits. It may run again if its transaction was rolled back. */
  write<T>(work: () => T, timeoutMs: number): Promise<T> {
    const committed = () => {
      const result = work()
      this.#commit()
      return result
    }
    // A deferred transaction would fail at its first write whenever another process had committed since its read.
    return this.#retry(() => this.#transaction('BEGIN IMMEDIATE', committed), this.#pragmas.write, timeoutMs)
  }

  /** Runs `work` outside any transaction, which some pragmas need and which makes a poll cheaper. */
  run<T>(work: () => T, timeoutMs: number): Promise<T> {
    return this.#retry(work, this.#pragmas.read, timeoutMs)
  }

  close(): void {
    this.#isClosed = true
    if (!this.isBorrowed) this.database.close()
  }

  async #retry<T>(work: () => T, pragmas: Pragmas, timeoutMs: number): Promise<T> {
    const deadline = performance.now() + timeoutMs
    for (;;) {
      if (this.#isClosed) throw new JournalClosedError()
      try {
        if (!this.isBorrowed) return work()
        if (this.database.inTransaction) throw inCallersTransaction()
        return withPragmas(this.database, pragmas, work)
      } catch (error) {
        if (error instanceof UnknownOutcome) throw error.cause
        if (!isBusy(error) || performance.now() >= deadline) throw refusal(error, this.database.name)
      }
      await sleep(1 + Math.floor(Math.random() * MAX_RETRY_DELAY_MS))
    }
  }

  #transaction<T>(begin: string, work: () => T): T {
    this.#control(begin)
    try {
      return work()
    } finally {
      if (this.database.inTransaction) this.#control('ROLLBACK')
    }
  }

  #commit(): void {
    try {
      this.#control('COMMIT')
    } catch (cause) {
      throw mayHaveCommitted(cause) ? new UnknownOutcome('The commit failed.', { cause }) : cause
    }
  }

  #control(sql: string): void {
    let statement = this.#controls.get(sql)
    if (!statement) this.#controls.set(sql, (statement = this.database.prepare(sql)))
    statement.run()
  }

  #turnIsOver(): boolean {
    if (this.#turnStartedAt !== undefined) return performance.now() - this.#turnStartedAt > MAX_TURN_MS
    this.#turnStartedAt = performance.now()
    setImmediate(() => (this.#turnStartedAt = undefined))
    return false
  }
}

function openFile(path: string, readOnly: boolean): Database {
  try {
    // Reading needs the -wal and -shm files. Only a writable connection removes them again, and only a read-only one
    // leaves a write-ahead log that is already there as it is.
    const readonly = readOnly && existsSync(`${path}-wal`)
    return new Sqlite(path, { readonly, fileMustExist: readOnly, timeout: 0 })
  } catch (error) {
    throw refusal(error, path)
  }
}
