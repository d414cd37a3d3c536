import { InvalidArgumentError } from '../errors.js'
import { find } from '../read/find.js'
import type { Cursor } from '../values/event-types.js'
import { cloneJson } from '../values/json.js'
import { copyCursor } from '../values/pin.js'
import type { Row } from './definition.js'
import { type Folded, load, type Part, type ViewContext } from './load.js'
import { idOfRow, readLog, unlessUnreadable } from './snapshot-log.js'

export interface ViewPageOptions {
  /** How many rows. */
  last: number
  /** The key of the row that follows the page. Default: the page ends with the last row. */
  before?: string | undefined
  /** The rows that count towards `last`. The others among them come too. Default: all. */
  counts?: ((key: string, value: any) => boolean) | undefined
  signal?: AbortSignal | undefined
}

/** A stretch of what `save` gives for the current state. */
export interface ViewPage {
  head: any
  rows: Map<string, any>
  /** Whether earlier rows count too. */
  more: boolean
  cursor: Cursor
}

/** The positions of a log that hold a row, with a save's head and a few rows that do not count. */
const POSITIONS_A_ROW = 3
export const FEWEST_POSITIONS = 16

/** Reads more of the snapshot until it has the page. Gives the state too, which may be worth saving. */
export async function readPage<State>(
  view: ViewContext<State>,
  options: ViewPageOptions,
): Promise<{ page: ViewPage | undefined; folded: Folded<State>; asked: number | undefined }> {
  const { last, before, signal } = options
  let size = view.definition.indexed ? FEWEST_POSITIONS + POSITIONS_A_ROW * last : Infinity
  for (; ; size *= 4) {
    const asked = Number.isSafeInteger(size) ? size : undefined
    const folded = await load(view, { last: asked, signal })
    const { head, rows: newest = [] } = view.definition.save(folded.state)
    const { part, cursor } = folded
    const held = upTo([...newest], before)
    if (!held && !part) return { page: undefined, folded, asked }
    // The events after the snapshot have touched no earlier row, so those stand as they were saved.
    const stretch = held ? { rows: held, isStart: !part } : await earlier(part!, before!, size, signal)
    if (!stretch) size = Infinity
    const page = stretch && lastOf(stretch.rows, options)
    if (page && (page.more || stretch.isStart)) return { page: { head, ...page, cursor }, folded, asked }
  }
}

/** The newest page of a state, if that holds all of it. */
export function newestPage<State>(
  { definition }: ViewContext<State>,
  { state, part, cursor }: Folded<State>,
  options: ViewPageOptions,
): ViewPage | undefined {
  const { head, rows = [] } = definition.save(state)
  const page = lastOf([...rows], options)
  return page.more || !part ? copyOf({ head, ...page, cursor }) : undefined
}

/** For a page of a state that is kept, so that neither changes the other. */
export function copyOf({ head, rows, more, cursor }: ViewPage): ViewPage {
  const copy = cloneJson({ head, rows: [...rows] })
  return { head: copy.head, rows: new Map(copy.rows), more, cursor: copyCursor(cursor) }
}

function upTo(rows: Row[], key: string | undefined): Row[] | undefined {
  const end = key === undefined ? rows.length : rows.findIndex((row) => row[0] === key)
  return end < 0 ? undefined : rows.slice(0, end)
}

async function earlier(
  { log, range }: Part,
  key: string,
  size: number,
  signal: AbortSignal | undefined,
): Promise<{ rows: Row[]; isStart: boolean } | undefined> {
  const [first] = (await find(log, [idOfRow(key)], { signal }).catch(unlessUnreadable)) ?? []
  // The index has the row's first place. If it has moved, the read from there shows where to.
  for (let position = first?.threadSequenceNumber; position !== undefined && position <= range.start; ) {
    const after = { generation: range.end.generation, sequenceNumber: Math.max(0, position - size) }
    const through = Math.min(position + range.head!.reach, range.end.sequenceNumber)
    const around = await readLog(log, { after, through, signal }).catch(unlessUnreadable)
    const found: number | undefined = around?.positions.get(key)
    if (found === position) return { rows: upTo([...around!.values], key)!, isStart: after.sequenceNumber === 0 }
    position = found
  }
  return undefined
}

function lastOf(rows: readonly Row[], { last, counts = () => true }: ViewPageOptions) {
  const counted = rows.flatMap(([key, value], index) => (counts(key, value) ? index : []))
  const more = counted.length > last
  return { rows: new Map(more ? rows.slice(counted.at(-last - 1)! + 1) : rows), more }
}

export function noSuchRow(key: string | undefined): InvalidArgumentError {
  return new InvalidArgumentError(`There is no ${JSON.stringify(key)} to page back from. Load the newest page again.`)
}
