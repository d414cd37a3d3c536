import { type ChangePage, type ChangesRequest, splitKey } from '@journal/core/store'
import type { Connection } from '../connection/connection.js'
import { latestChange } from '../format/layout.js'
import { STATE, type StateColumns, stateOf } from '../threads/states.js'

/** A moment in the order of writes: the latest change, how far its thread had got, and the latest touch. */
export type Moment = readonly [change: number, head: string, touch: number]

const HEAD = "(sequence || '.' || fingerprint)"
// A page passes over at most this many changes of other namespaces, since the process waits while it does.
const MOST_SCANNED = 10_000

/**
 * Orders threads by their latest write. The thread that has the highest number keeps it while it is appended to, so a
 * lone stream writes to no index. A reader therefore remembers that thread's head beside the number.
 */
export class Changes {
  readonly #sql
  /** Valid within one transaction that writes. */
  #latest = 0

  constructor(connection: Connection, prefix: string) {
    const table = `${prefix}threads`
    const latestTouch = `coalesce((SELECT max(touch) FROM ${table} WHERE touch > 0), 0)`
    const head = `coalesce((SELECT ${HEAD} FROM ${table} WHERE change > 0 AND change = latest), '')`
    // The second bound admits the partial index. It is marked as likely so that the search starts from the first.
    const since = `FROM ${table} WHERE change >= ? AND likely(change > 0) AND (change > ? OR ${HEAD} != ?)`
    this.#sql = {
      latestTouch: connection.prepare<[number]>(`SELECT ${latestTouch}`),
      forget: connection.prepare(`UPDATE ${prefix}meta SET purged_change = max(purged_change, ?)`),
      bounds: connection.prepare<[string, number]>(`SELECT identity, purged_change FROM ${prefix}meta`),
      now: connection.prepare<Moment>(
        `SELECT latest, ${head}, ${latestTouch} FROM (SELECT ${latestChange(prefix)} AS latest FROM ${prefix}meta)`,
      ),
      changed: connection.prepare<[...StateColumns, name: string, change: number, head: string]>(
        `SELECT ${STATE}, name, change, ${HEAD} ${since} AND change <= ? AND instr(name, ?) = 1 ORDER BY change LIMIT ?`,
      ),
      farthest: connection.prepare<[change: number, head: string]>(
        `SELECT change, ${HEAD} ${since} ORDER BY change LIMIT 1 OFFSET ${MOST_SCANNED}`,
      ),
      written: connection.prepare<[string]>(
        `SELECT name ${since} UNION ALL SELECT name FROM ${table} WHERE touch > ? AND likely(touch > 0) LIMIT ?`,
      ),
    }
  }

  continueAfter(latest: number): void {
    this.#latest = latest
  }

  /** Numbers follow the clock, so that a database restored from a backup does not give out the lost ones again. */
  nextChange(): number {
    return (this.#latest = Math.max(this.#latest + 1, Date.now() * 1000))
  }

  /** The number that a thread has after an append with frames. */
  numberAppend(change: number): number {
    return change > 0 && change === this.#latest ? change : this.nextChange()
  }

  nextTouch(): number {
    return this.#sql.latestTouch.get()![0] + 1
  }

  /** Ends the tokens that have yet to see this change, whose thread is being purged. */
  forget(change: number): void {
    this.#sql.forget.run(change)
  }

  now(): Moment {
    return this.#sql.now.get()!
  }

  /** The names of threads that have had any write since then. */
  writtenSince([change, head, touch]: Moment, limit: number): string[] {
    return this.#sql.written.all(change, change, head, touch, limit).flat()
  }

  list({ after, namespacePrefix = '', limit }: ChangesRequest): ChangePage | undefined {
    const [identity, purged] = this.#sql.bounds.get()!
    const [latest, latestHead] = this.now()
    const tokenAt = (change: number, head: string) => `${identity}:${change}:${head}`
    if (after === undefined) return { entries: [], token: tokenAt(latest, latestHead), more: false }
    const [owner, number, head = ''] = after.split(':')
    const from = Number(number)
    if (owner !== identity || !(from >= purged && from <= latest)) return undefined
    const end = (namespacePrefix && this.#sql.farthest.get(from, from, head)) || ([latest, latestHead] as const)
    const rows = this.#sql.changed.all(from, from, head, end[0], namespacePrefix, limit)
    const last = rows[limit - 1]
    const [reached, reachedHead] = last ? [last[10], last[11]] : end
    return {
      entries: rows.map((row) => ({ key: splitKey(row[9]), state: stateOf(row) })),
      token: tokenAt(reached, reachedHead),
      more: reached < latest,
    }
  }
}
