import type { Connection } from './connection.js'

const COMMITS_KEPT = 1024
const TRIM_EVERY = 256

/** Which threads the latest commits changed, so that other processes need not look at every thread they observe. */
export class Changes {
  readonly #sql
  #changed: number[] = []

  constructor(connection: Connection, prefix: string) {
    const table = `${prefix}changes`
    this.#sql = {
      add: connection.prepare(`INSERT INTO ${table} (threads) VALUES (?)`),
      trim: connection.prepare(`DELETE FROM ${table} WHERE id <= ?`),
      latest: connection.prepare<[number]>(`SELECT coalesce(max(id), 0) FROM ${table}`),
      since: connection.prepare<[string]>(
        `SELECT name FROM ${prefix}threads
         WHERE id IN (SELECT value FROM ${table} AS change, json_each(threads) WHERE change.id > ?)`,
      ),
    }
  }

  /** Runs the writes of one transaction, and adds one row for all the threads that they note. */
  recording<T>(writes: () => T): T {
    this.#changed = []
    const result = writes()
    if (this.#changed.length === 0) return result
    const commit = Number(this.#sql.add.run(JSON.stringify(this.#changed)).lastInsertRowid)
    if (commit % TRIM_EVERY === 0) this.#sql.trim.run(commit - COMMITS_KEPT)
    return result
  }

  note(threadId: number): void {
    this.#changed.push(threadId)
  }

  latest(): number {
    return this.#sql.latest.get()![0]
  }

  /** The names of the threads that changed after one commit up to the latest, unless that is too long ago to tell. */
  between(seen: number, latest: number): string[] | undefined {
    if (latest === seen) return []
    return latest > seen && latest - seen <= COMMITS_KEPT ? this.#sql.since.all(seen).flat() : undefined
  }
}
