import { isStale } from '../access/cursor-check.js'
import { retrying } from '../async/retrying.js'
import type { ThreadContext } from '../engine/engine.js'
import { ThreadJournalReplacedError } from '../errors.js'
import { startOf, tryDecodeHeader } from '../format/header.js'
import { find } from '../read/find.js'
import type { ReadOptions } from '../read/range.js'
import { batchesOf, readEach } from '../read/read.js'
import type { ThreadState } from '../store/session-store.js'
import { cursorAfter, parsePinnedCursor } from '../values/cursor.js'
import type { Committed, Cursor } from '../values/event-types.js'
import { fingerprintIn } from '../values/pin.js'
import { checkReduced, type StoredState, type ViewDefinition } from './definition.js'
import { snapshotLabel } from './labels.js'
import { idOfRow, type LogRange, logOf, type Readings, readLog, unlessUnreadable } from './snapshot-log.js'

/** A view of one thread, through one registry. */
export interface ViewContext<State> {
  readonly source: ThreadContext
  readonly definition: ViewDefinition<State>
}

/** A state, and what saving it needs to know. */
export interface Folded<State> {
  state: State
  cursor: Cursor
  readonly readings: Map<string, string>
  /** The source's sequence number at the last snapshot, and about how many rows that had. */
  savedAt: number
  savedRows: number
  /** About how many characters that snapshot had, and the events that were read since. */
  savedSize: number
  unsavedSize: number
  /** Whether the stored snapshot was of no use, so that its position says nothing. */
  distrusts: boolean
  /** Present if it holds only the last rows. */
  readonly part?: Part | undefined
}

export interface Part {
  /** Where the rows came from. */
  readonly log: ThreadContext
  readonly range: LogRange
  /** The keys that events have looked for in vain. */
  readonly lacked: Set<string | undefined>
}

export function behind({ cursor, savedAt }: Folded<unknown>): number {
  return cursor.sequenceNumber - savedAt
}

export interface LoadOptions extends Pick<ReadOptions, 'through' | 'signal'> {
  /** Reads only so many positions of the snapshot, if the events after it allow that. */
  last?: number | undefined
}

// A row that the last few lack is most often not far before them.
const SECOND_TRY_POSITIONS = 1024

/** Neighbouring versions have a snapshot each, so that a rolling deploy does not undo its own work. */
export function snapshotName({ name, version }: ViewDefinition<any>): string {
  return `${version % 2}:${name}`
}

/** The snapshot and the events after it, or else all events. It writes nothing. */
export async function load<State>(view: ViewContext<State>, options: LoadOptions): Promise<Folded<State>> {
  const { source, definition } = view
  const { through, last, signal } = options
  for (;;) {
    const { state: head } = await source.engine.backend.head(source, [], { signal })
    const label = snapshotLabel(tryDecodeHeader(head) ?? {}, snapshotName(definition))
    const log = label === undefined ? undefined : logOf(source, label)
    const reading = () => retrying([ThreadJournalReplacedError], () => readLog(log!, { last, signal }))
    const range = log && (await reading().catch(unlessUnreadable))
    const resumed = range && (await resume(view, head, { log, range, lacked: new Set() }, options))
    if (resumed) return resumed
    if (range && range.start > 0) {
      return load(view, { through, signal, last: last! < SECOND_TRY_POSITIONS ? SECOND_TRY_POSITIONS : undefined })
    }

    const folded = { ...nothingSaved(), state: definition.initial(), cursor: startOf(head), distrusts: !!log }
    if (head.sequence === 0 && through === undefined) return folded
    try {
      return await catchUp(view, folded, { through, signal })
    } catch (error) {
      if (!isStale(error)) throw error
      // The caller's own cursor fails by itself.
      if (typeof through === 'object') await batchesOf(source, { through, last: 0, signal }, 'history').next()
    }
  }
}

const nothingSaved = () => ({
  readings: new Map<string, string>(),
  savedAt: 0,
  savedRows: 0,
  savedSize: 0,
  unsavedSize: 0,
})

async function resume<State>(
  view: ViewContext<State>,
  head: ThreadState,
  part: Part,
  { through, signal }: LoadOptions,
): Promise<Folded<State> | undefined> {
  const { lacked } = part
  const isPart = part.range.start > 0
  const opened = open(view, part.range, isPart ? (key) => void lacked.add(key) : undefined)
  if (!opened) return undefined
  const folded = isPart ? { ...opened, part } : opened
  if (through === undefined && standsAt(head, folded.cursor)) return folded
  if (folded.savedAt > (typeof through === 'object' ? through?.sequenceNumber : (through ?? Infinity))) return undefined
  try {
    await catchUp(view, folded, { through, signal })
  } catch (error) {
    // A part of a state may fail on an event that the whole one takes.
    if (isStale(error) || lacked.size > 0) return undefined
    throw error
  }
  return lacked.size === 0 || (await areNew(view, part, signal)) ? folded : undefined
}

function open<State>(view: ViewContext<State>, range: LogRange, lacks: StoredState['lacks']) {
  const { source, definition } = view
  const { head, marks, values: rows } = range
  if (!head || marks.version !== definition.version) return undefined
  try {
    const readings = new Map(Object.entries(head.readings ?? (marks.readings as Readings)))
    for (const [type, reading] of readings) if (!source.registry.accepts(type, reading)) return undefined
    const cursor = parsePinnedCursor(head.cursor)
    const state = definition.load({ head: head.head, rows, lacks })
    const saved = { savedAt: cursor.sequenceNumber, savedRows: rows.size, savedSize: head.live, unsavedSize: 0 }
    return { state, cursor, readings, distrusts: false, ...saved }
  } catch {
    // Damage that is still JSON shows only here.
    return undefined
  }
}

/** Spares a read where the store says which event is its last. */
function standsAt({ generation, sequence, last }: ThreadState, cursor: Cursor): boolean {
  const isSameEvent = last !== undefined && last.fingerprint === fingerprintIn(cursor)
  return isSameEvent && generation === cursor.generation && sequence === cursor.sequenceNumber
}

/** Whether the snapshot has certainly never had these rows. */
async function areNew(
  { definition }: ViewContext<any>,
  { log, range, lacked }: Part,
  signal: AbortSignal | undefined,
): Promise<boolean> {
  const keys = [...lacked]
  if (!keys.every((key): key is string => key !== undefined && definition.indexed!(key))) return false
  const found = await find(log, keys.map(idOfRow), { signal }).catch(unlessUnreadable)
  // A snapshot that was removed meanwhile has none of its rows.
  const isSame = log.engine.backend.recent.get(log.name)?.state.generation === range.end.generation
  return isSame && found?.every((event) => event === undefined) === true
}

/** Folds the events after its cursor into `folded`, which is of no further use if this rejects. */
export async function catchUp<State>(
  view: ViewContext<State>,
  folded: Folded<State>,
  { through, signal }: LoadOptions,
): Promise<Folded<State>> {
  const range = { after: folded.cursor, through, signal }
  const { size } = await readEach(view.source, range, (events) => foldIn(view, folded, events))
  folded.unsavedSize += size
  return folded
}

export function foldIn<State>(view: ViewContext<State>, folded: Folded<State>, events: readonly Committed[]): void {
  const { reduce } = view.definition
  noteReadings(view, folded, events)
  const cursor = cursorAfter(events.at(-1)!)
  let { state } = folded
  for (const event of events) state = checkReduced(reduce(state, event))
  folded.state = state
  folded.cursor = cursor
}

export function noteReadings({ source }: ViewContext<any>, { readings }: Folded<any>, events: readonly Committed[]) {
  let noted: string | undefined
  for (const { type } of events) if (type !== noted) readings.set((noted = type), source.registry.readingOf(type))
}
