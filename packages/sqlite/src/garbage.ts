import type { Connection } from './connection.js'
import { NO_LOG } from './logs.js'
import { MAX_SEQUENCE } from './schema.js'

const SLICE_FRAMES = 500
const SLICE_BYTES = 2 ** 18
const SLICE_IDS = 1000

/** Logs that nothing points to any more. They are removed a slice at a time, so that no transaction is long. */
export class Garbage {
  readonly #sql

  constructor(connection: Connection, prefix: string) {
    const frames = `${prefix}frames`
    const ids = `${prefix}ids`
    const inLog = 'id BETWEEN :log << 32 AND (:log << 32 | :through)'
    this.#sql = {
      add: connection.prepare(`INSERT OR IGNORE INTO ${prefix}garbage VALUES (?)`),
      next: connection.prepare<[number]>(`SELECT log FROM ${prefix}garbage LIMIT 1`),
      forget: connection.prepare(`DELETE FROM ${prefix}garbage WHERE log = ?`),
      sizes: connection.prepare<[number, number]>(
        `SELECT id & ${MAX_SEQUENCE}, octet_length(text) FROM ${frames} WHERE ${inLog} ORDER BY id`,
      ),
      removeFrames: connection.prepare(`DELETE FROM ${frames} WHERE ${inLog}`),
      removeIds: connection.prepare(
        `DELETE FROM ${ids} WHERE log = :log AND id <= (
           SELECT max(id) FROM (SELECT id FROM ${ids} WHERE log = :log ORDER BY id LIMIT ${SLICE_IDS}))`,
      ),
    }
  }

  add(log: number): void {
    this.#sql.add.run(log)
  }

  next(): number | undefined {
    return this.#sql.next.get()?.[0]
  }

  /** Removes a small log whole, or else one slice of it, and remembers that there is more. */
  remove(log: number): void {
    if (log === NO_LOG) return
    const through = this.#endOfSlice(log)
    this.#sql.removeFrames.run({ log, through })
    const removedIds = this.#sql.removeIds.run({ log }).changes
    if (through === MAX_SEQUENCE && removedIds < SLICE_IDS) this.#sql.forget.run(log)
    else this.add(log)
  }

  #endOfSlice(log: number): number {
    let frames = 0
    let bytes = 0
    for (const [first, size] of this.#sql.sizes.iterate({ log, through: MAX_SEQUENCE })) {
      bytes += size
      if (++frames === SLICE_FRAMES || bytes >= SLICE_BYTES) return first
    }
    return MAX_SEQUENCE
  }
}
