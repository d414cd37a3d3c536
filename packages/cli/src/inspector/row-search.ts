import { LRUCache } from 'lru-cache'
import { isCall } from '../transcript/changes.js'
import type { Row } from '../transcript/row.js'
import { searchTextOf, stateOf } from '../transcript/text.js'
import { patternOf } from './pattern.js'

/** A request searches about this many characters that it has not seen, and leaves the rest to the next. */
const SEARCH_SIZE = 4_000_000
const SIZE_OF_A_ROW = 200

/** Searches the rows of one generation. */
export class RowSearch {
  readonly #verdicts = new LRUCache<string, WeakMap<Row, boolean>>({ max: 4 })

  /** The rows that match, searched from the newest back. */
  matching(rows: readonly Row[], filter: string, generation: number): { rows: readonly Row[]; isDone: boolean } {
    const pattern = patternOf(filter)
    if (!pattern) return { rows, isDone: true }
    const verdicts = this.#verdicts.get(filter) ?? new WeakMap()
    this.#verdicts.set(filter, verdicts)
    const name = filter.trim()
    const matches: Row[] = []
    let index = rows.length
    for (let searched = 0; index > 0 && searched < SEARCH_SIZE; ) {
      const row = rows[--index]!
      let isMatch = verdicts.get(row)
      if (isMatch === undefined) {
        const text = [searchTextOf(row), ...warningsOf(row)].join('\n')
        searched += SIZE_OF_A_ROW + text.length
        isMatch = pattern.test(text) || name === `${generation}:${row.at}` || idOf(row)?.startsWith(name) === true
        verdicts.set(row, isMatch)
      }
      if (isMatch) matches.push(row)
    }
    return { rows: matches.reverse(), isDone: index === 0 }
  }
}

/** The badges that mark a message or a call as unfinished or failed. */
function warningsOf(row: Row): string[] {
  if (row.kind !== 'message') return []
  const { status, parts } = row.message
  const badges = [status, ...parts.filter(isCall).map((call) => stateOf(call, status))]
  return badges.filter((badge) => badge !== 'complete' && badge !== 'done')
}

function idOf(row: Row): string | undefined {
  return row.kind === 'message' ? row.message.id : 'event' in row ? row.event.eventId : undefined
}
