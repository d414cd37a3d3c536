import type { Row } from '../transcript/row.js'
import type { Place } from './address.js'
import type { Slice } from './protocol.js'
import { BLOCK, countThrough, itemOf, measure, rangeAround } from './slice.js'

/** Where rows are large, a slice has fewer, to stay near this many characters. */
const SLICE_SIZE = 4_000_000

/** A row's own key may be its position, which a compaction changes. */
function keyOf(row: Row): string {
  return 'event' in row ? `event ${row.event.eventId}${row.key.slice(String(row.at).length)}` : row.key
}

/** The row at a place, or the one that covers it. It is -1 if an earlier generation had the row and this one lacks it. */
export function indexOfPlace(rows: readonly Row[], place: Place, generation: number): number {
  if (place.generation !== generation) return rows.findIndex((row) => keyOf(row) === place.key)
  const first = countThrough(rows, place.sequenceNumber - 1, ({ at }) => at)
  for (let index = first; rows[index]?.at === place.sequenceNumber; index++) {
    if (place.key === undefined || keyOf(rows[index]!) === place.key) return index
  }
  return Math.max(0, first - 1)
}

export function sliceOfRows(rows: readonly Row[], top: number | undefined): Slice<Row> {
  const ranges = [BLOCK, BLOCK / 4, BLOCK / 10].map((block) => rangeAround(top ?? rows.length - 1, rows.length, block))
  const [from, to] = ranges.find((range) => isSmall(rows.slice(...range))) ?? ranges.at(-1)!
  return {
    items: rows.slice(from, to).map((row) => itemOf(keyOf(row), row.at, row)),
    top: top === undefined ? undefined : top - from,
    hasLater: to < rows.length,
    length: rows.length,
  }
}

function isSmall(rows: readonly Row[]): boolean {
  let size = 0
  return rows.every((row) => (size += measure(row).size) < SLICE_SIZE)
}
