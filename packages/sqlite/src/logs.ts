import type { Frame, ReadRequest, StoredFrame } from '@journal/core/store'
import type { Connection } from './connection.js'
import { isCorruption } from './faults.js'
import { MAX_SEQUENCE } from './schema.js'

/** The log of a thread that has no events. */
export const NO_LOG = 0

// A row costs the driver more than a small frame's text does, so small frames are fetched many to a row.
const RUN_EVENTS = 250
const SMALL_FRAME_BYTES = 4096

/** The frames of each generation and stage, kept side by side on disk. */
export class Logs {
  readonly #sql

  constructor(connection: Connection, prefix: string) {
    const frames = `${prefix}frames`
    const inRange = 'id BETWEEN (:log << 32 | :from) AND (:log << 32 | :through)'
    const one = (order: string) =>
      connection.prepare<[number, number, string]>(
        `SELECT id & ${MAX_SEQUENCE}, count, text FROM ${frames} WHERE ${inRange} ORDER BY id ${order} LIMIT 1`,
      )
    this.#sql = {
      create: connection.prepare<[number]>(`UPDATE ${prefix}meta SET last_log = last_log + 1 RETURNING last_log`),
      add: connection.prepare(`INSERT INTO ${frames} VALUES (? << 32 | ?, ?, ?)`),
      first: one('ASC'),
      last: one('DESC'),
      // No frame holds a CR, so it can separate the texts.
      run: connection.prepare<[string, string, string | null]>(
        `SELECT json_group_array(id & ${MAX_SEQUENCE}), json_group_array(count),
           group_concat(iif(octet_length(text) <= ${SMALL_FRAME_BYTES}, text, ''), char(13))
         FROM ${frames} WHERE ${inRange}`,
      ),
    }
  }

  create(): number {
    return this.#sql.create.get()![0]
  }

  /** Adds frames after event `after`. */
  add(log: number, after: number, frames: readonly Frame[]): void {
    let first = after + 1
    for (const { count, text } of frames) {
      this.#sql.add.run(log, first, count, text)
      first += count
    }
  }

  read(log: number, { after, through, maxBytes }: Omit<ReadRequest, 'key'>): StoredFrame[] {
    const frames: StoredFrame[] = []
    let size = 0
    try {
      const holder = this.#one('last', log, 0, after + 1)
      let found = holder && holder.first + holder.count > after + 1 ? [holder] : this.#next(log, after + 1, through)
      while (found.length > 0) {
        for (const frame of found) {
          frames.push(frame.text === '' ? this.#one('first', log, frame.first, frame.first)! : frame)
          size += frames.at(-1)!.text.length
          if (size >= maxBytes) return frames
        }
        const { first, count, text } = frames.at(-1)!
        const from = first + Math.max(count, 1)
        found = text.length <= SMALL_FRAME_BYTES ? this.#run(log, from, through) : []
        if (found.length === 0) found = this.#next(log, from, through)
      }
    } catch (error) {
      // Core comes back for what lies before a damaged page, then reports the gap at its position.
      if (!isCorruption(error)) throw error
    }
    return frames
  }

  #one(end: 'first' | 'last', log: number, from: number, through: number): StoredFrame | undefined {
    const row = from <= through ? this.#sql[end].get({ log, from, through }) : undefined
    return row && { first: row[0], count: row[1], text: row[2] }
  }

  #next(log: number, from: number, through: number): StoredFrame[] {
    const frame = this.#one('first', log, from, through)
    return frame ? [frame] : []
  }

  /** The frames that start soon after `from`, the large ones with an empty text. None if damage has added a CR. */
  #run(log: number, from: number, through: number): StoredFrame[] {
    if (from > through) return []
    const row = this.#sql.run.get({ log, from, through: Math.min(through, from + RUN_EVENTS - 1) })!
    const firsts: number[] = JSON.parse(row[0])
    const counts: number[] = JSON.parse(row[1])
    const texts = row[2]?.split('\r') ?? []
    if (texts.length !== firsts.length) return []
    return texts.map((text, index) => ({ first: firsts[index]!, count: counts[index]!, text }))
  }
}
