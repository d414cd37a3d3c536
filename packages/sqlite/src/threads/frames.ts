import type { Frame, StoredFrame } from '@journal/core/store'
import type { Connection } from '../connection/connection.js'
import { FIRST, ID, IN_RANGE } from '../format/layout.js'

// A row costs the driver more than a small frame's text does, so small frames are fetched many to a row.
const RUN_EVENTS = 250
const SMALL_FRAME_BYTES = 4096
// A frame is found before it is known to be wanted. Beyond this size, a second query costs less than a wasted text.
const EAGER_FRAME_BYTES = 65_536

const textUpTo = (bytes: number) => `iif(octet_length(text) <= ${bytes}, text, '')`

/** Frames as they were appended or staged. Those of one log lie side by side on disk. */
export class Frames {
  readonly #sql

  constructor(connection: Connection, prefix: string) {
    const table = `${prefix}frames`
    const one = (order: string, text: string) =>
      connection.prepare<[number, number, string]>(
        `SELECT ${FIRST}, count, ${text} FROM ${table} WHERE ${IN_RANGE} ORDER BY id ${order} LIMIT 1`,
      )
    this.#sql = {
      add: connection.prepare(`INSERT INTO ${table} VALUES (${ID}, ?, ?)`),
      remove: connection.prepare(`DELETE FROM ${table} WHERE ${IN_RANGE}`),
      whole: one('ASC', 'text'),
      first: one('ASC', textUpTo(EAGER_FRAME_BYTES)),
      last: one('DESC', textUpTo(EAGER_FRAME_BYTES)),
      // No frame holds a CR, so it can separate the texts.
      run: connection.prepare<[string, string, string | null]>(
        `SELECT json_group_array(${FIRST}), json_group_array(count),
           group_concat(${textUpTo(SMALL_FRAME_BYTES)}, char(13))
         FROM ${table} WHERE ${IN_RANGE}`,
      ),
    }
  }

  /** Adds frames after event `after`. */
  add(log: number, after: number, frames: readonly Frame[]): void {
    let first = after + 1
    for (const { count, text } of frames) {
      this.#sql.add.run(log, first, count, text)
      first += count
    }
  }

  remove(log: number, from: number, through: number): void {
    this.#sql.remove.run(log, from, log, through)
  }

  startingAt(log: number, first: number): StoredFrame | undefined {
    return this.#one('whole', log, first, first)
  }

  /** The frames that hold any of these events, in order. A large one may lack its text, which `startingAt` gives. */
  *holding(log: number, start: number, through: number): Generator<StoredFrame, void> {
    const holder = this.#one('last', log, 0, start)
    let found = holder && holder.first + holder.count > start ? [holder] : this.#next(log, start, through)
    while (found.length > 0) {
      yield* found
      const frame = found.at(-1)!
      const from = frame.first + Math.max(frame.count, 1)
      found = frame.text !== '' && frame.text.length <= SMALL_FRAME_BYTES ? this.#run(log, from, through) : []
      if (found.length === 0) found = this.#next(log, from, through)
    }
  }

  #one(query: 'whole' | 'first' | 'last', log: number, from: number, through: number): StoredFrame | undefined {
    const row = from <= through ? this.#sql[query].get(log, from, log, through) : undefined
    return row && { first: row[0], count: row[1], text: row[2] }
  }

  #next(log: number, from: number, through: number): StoredFrame[] {
    const frame = this.#one('first', log, from, through)
    return frame ? [frame] : []
  }

  /** The frames that start soon after `from`, the large ones with an empty text. None if damage has added a CR. */
  #run(log: number, from: number, through: number): StoredFrame[] {
    if (from > through) return []
    const row = this.#sql.run.get(log, from, log, Math.min(through, from + RUN_EVENTS - 1))!
    const firsts: number[] = JSON.parse(row[0])
    const counts: number[] = JSON.parse(row[1])
    const texts = row[2]?.split('\r') ?? []
    if (texts.length !== firsts.length) return []
    return texts.map((text, index) => ({ first: firsts[index]!, count: counts[index]!, text }))
  }
}
