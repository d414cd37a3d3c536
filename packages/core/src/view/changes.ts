import { InvalidArgumentError } from '../errors.js'
import type { AnyEvent } from '../values/event-types.js'
import { JsonCopier } from '../values/json.js'
import type { SavedState } from './definition.js'
import { type LogRange, ROW_LIMITS } from './snapshot-log.js'

/** A saved state that later changes to the state cannot reach. */
export interface Captured {
  readonly head: unknown
  readonly rows: ReadonlyMap<string, unknown>
  /** About how many characters it takes as JSON. */
  readonly size: number
}

/** Refuses what JSON would change, since a state that was loaded from that would differ from the plain fold. */
export function capture({ head, rows = [] }: SavedState): Captured {
  const copier = new JsonCopier({ maxBytes: ROW_LIMITS.maxEventBytes, maxDepth: ROW_LIMITS.maxDepth })
  const copies = new Map<string, unknown>()
  let size = 0
  for (const [key, value] of rows) {
    if (typeof key !== 'string' || copies.has(key)) {
      throw new InvalidArgumentError('Each row that save gives needs a string of its own as its key.')
    }
    copies.set(key, copier.copy({ value }, () => `rows[${JSON.stringify(key)}]`).value)
    size += copier.likelyBytes
  }
  return { head: copier.copy({ head }, () => 'save()').head, rows: copies, size: size + copier.likelyBytes }
}

export interface Changes {
  readonly events: AnyEvent[]
  readonly live: number
  readonly dead: number
  readonly reach: number
}

// Roughly what an event takes beside its value.
const OVERHEAD = 40

const textOf = (value: unknown) => JSON.stringify(value) ?? ''

/** What turns the rows that a log ends with, or an empty log, into `rows`, in that order. */
export function changesTo(rows: Captured['rows'], stored: LogRange | undefined): Changes {
  let { live = 0, dead = 0, reach = 0 } = stored?.head ?? {}
  if (stored?.head) dead += OVERHEAD + textOf(stored.head.head).length
  const events: AnyEvent[] = []
  const supersede = (position: number, text: string) => {
    live -= OVERHEAD + text.length
    dead += OVERHEAD + text.length
    reach = Math.max(reach, stored!.end.sequenceNumber + events.length + 1 - position)
  }
  for (const [key, position] of stored?.positions ?? []) {
    if (rows.has(key)) continue
    supersede(position, textOf(stored!.values.get(key)))
    events.push({ type: 'DROP', key })
  }
  // From the first row that is new or out of its order, all are put last.
  let placed = 0
  for (const [key, value] of rows) {
    const position = stored?.positions.get(key)
    const staysInPlace = position !== undefined && position > placed
    placed = staysInPlace ? position : Infinity
    const text = textOf(value)
    if (position !== undefined) {
      const former = textOf(stored!.values.get(key))
      if (staysInPlace && former === text) continue
      supersede(position, former)
    }
    live += OVERHEAD + text.length
    events.push({ type: staysInPlace ? 'CHANGE' : 'ROW', key, value })
  }
  return { events, live, dead, reach }
}
