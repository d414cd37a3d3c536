import type { Frame, Head, ReadRequest, StoredFrame } from '@journal/core/store'
import type { Connection } from './connection.js'
import { isCorruption } from './faults.js'
import { MAX_SEQUENCE } from './schema.js'

/** The log of a thread that has no events. */
export const NO_LOG = 0

/** The frames of each generation and stage, kept side by side on disk, and the index of their ids. */
export class Logs {
  readonly #sql

  constructor(connection: Connection, prefix: string) {
    const frames = `${prefix}frames`
    const ids = `${prefix}ids`
    this.#sql = {
      create: connection.prepare<[number]>(`UPDATE ${prefix}meta SET last_log = last_log + 1 RETURNING last_log`),
      addFrame: connection.prepare(`INSERT INTO ${frames} VALUES (? << 32 | ?, ?, ?)`),
      claim: connection.prepare(`INSERT OR IGNORE INTO ${ids} VALUES (?, ?, ?)`),
      release: connection.prepare(`DELETE FROM ${ids} WHERE log = ? AND id = ?`),
      find: connection.prepare<[string, number]>(
        `SELECT held.id, first FROM json_each(?) CROSS JOIN ${ids} AS held ON log = ? AND held.id = value`,
      ),
      read: connection.prepare<[number, number, string]>(
        `SELECT id & ${MAX_SEQUENCE}, count, text FROM ${frames}
         WHERE id <= (:log << 32 | :through) AND id >= coalesce(
           (SELECT max(id) FROM ${frames} WHERE id BETWEEN :log << 32 AND (:log << 32 | :from)), :log << 32)
         ORDER BY id`,
      ),
    }
  }

  create(): number {
    return this.#sql.create.get()![0]
  }

  /** Adds frames after event `after`. Returns false, with nothing changed, if one of their ids is taken. */
  add(log: number, after: number, frames: readonly Frame[]): boolean {
    if (!this.#claimIds(log, after, frames)) return false
    let first = after + 1
    for (const { count, text } of frames) {
      this.#sql.addFrame.run(log, first, count, text)
      first += count
    }
    return true
  }

  find(log: number, ids: readonly string[]): Head['found'] {
    return ids.length === 0 ? [] : this.#sql.find.all(JSON.stringify(ids), log)
  }

  read(log: number, { after, through, maxBytes }: Omit<ReadRequest, 'key'>): StoredFrame[] {
    const frames: StoredFrame[] = []
    let size = 0
    try {
      for (const [first, count, text] of this.#sql.read.iterate({ log, from: after + 1, through })) {
        if (first + count <= after + 1) continue
        frames.push({ first, count, text })
        size += text.length
        if (size >= maxBytes) break
      }
    } catch (error) {
      // Core delivers what lies before a damaged page, then reports the gap at its position.
      if (!isCorruption(error)) throw error
    }
    return frames
  }

  // Undoing by hand in the rare case is much cheaper than a savepoint for every append.
  #claimIds(log: number, after: number, frames: readonly Frame[]): boolean {
    const claimed: string[] = []
    let first = after + 1
    for (const { count, ids } of frames) {
      for (const id of ids) {
        if (this.#sql.claim.run(log, id, first).changes === 0) {
          for (const own of claimed) this.#sql.release.run(log, own)
          return false
        }
        claimed.push(id)
      }
      first += count
    }
    return true
  }
}
