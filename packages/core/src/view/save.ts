import { isStale } from '../access/cursor-check.js'
import { abortable } from '../async/abort.js'
import { reasonOf } from '../async/warnings.js'
import type { Engine, ThreadContext } from '../engine/engine.js'
import {
  CommitUnknownError,
  EventIdConflictError,
  ReadOnlyError,
  ThreadAppendConflictError,
  ThreadDeletedError,
} from '../errors.js'
import { Proposer } from '../events/proposal.js'
import type { Registry } from '../events/registry.js'
import { find } from '../read/find.js'
import { derivedAddress } from '../values/address.js'
import { formatPinnedCursor, parsePinnedCursor } from '../values/cursor.js'
import type { AnyEvent, Marks } from '../values/event-types.js'
import { equalJson } from '../values/json.js'
import { exceedsBytes, KIB, MIB } from '../values/limits.js'
import { AppendCall } from '../write/calls.js'
import { enqueueReplace } from '../write/replace.js'
import { type Captured, type Changes, capture, changesTo } from './changes.js'
import { registerSnapshot } from './labels.js'
import { behind, type Folded, load, snapshotName, type ViewContext } from './load.js'
import { FEWEST_POSITIONS } from './page.js'
import { idOfRow, type LogRange, logOf, type Readings, readLog, unlessUnreadable } from './snapshot-log.js'

const MAX_APPENDED_ROWS = 5000
const MAX_APPENDED_SIZE = 8 * MIB
const MIN_DEAD_SIZE = 16 * KIB
// A page reads this far beyond its own rows.
const MAX_REACH = 256
const MAX_READINGS_BYTES = 4 * KIB

/** A state as it was at one moment. */
interface Draft extends Captured, Pick<Folded<unknown>, 'cursor' | 'distrusts' | 'part'> {
  readonly readings: Readings
}

function draftOf<State>({ definition }: ViewContext<State>, folded: Folded<State>): Draft {
  const { state, cursor, distrusts, part } = folded
  folded.savedAt = cursor.sequenceNumber
  folded.distrusts = false
  const captured = capture(definition.save(state))
  folded.savedRows = captured.rows.size
  return { ...captured, cursor, distrusts, part, readings: Object.fromEntries(folded.readings) }
}

const readOnly = new WeakSet<Engine>()

/** Makes a draft once the saves before it are over, if one is still needed then. */
type Drafter = () => Promise<Draft | undefined>

interface Pending {
  readonly done: Promise<void>
  /** Present while it has yet to read the thread, so that it can serve later calls too. */
  waiting?: { readonly registry: Registry; minEvents: number } | undefined
}

/** The last save of each thread, view and version, until it is over. Layers make a new `View` for every call. */
const pending = new WeakMap<Engine, Map<string, Pending>>()

function pendingOf({ source, definition }: ViewContext<any>) {
  const saves = pending.get(source.engine) ?? new Map<string, Pending>()
  pending.set(source.engine, saves)
  const key = JSON.stringify([source.name, definition.version, definition.name])
  return {
    last: saves.get(key),
    add: (next: Pending): Promise<void> => {
      saves.set(key, next)
      return next.done.finally(() => saves.get(key) === next && saves.delete(key))
    },
  }
}

/** Saves a state, unless a save is pending: a draft that waited would hold a whole copy. A later load is due again. */
export function saveState<State>(view: ViewContext<State>, folded: Folded<State>): Promise<void> {
  const { last, add } = pendingOf(view)
  return last?.done ?? add({ done: save(view, () => draftOf(view, folded)) })
}

/** Saves the thread as it is when the save's turn comes, if that is `minEvents` past the snapshot. */
export function saveHead(view: ViewContext<any>, minEvents: number): Promise<void> {
  const { engine, registry } = view.source
  const { last, add } = pendingOf(view)
  if (last?.waiting?.registry === registry) {
    last.waiting.minEvents = Math.min(last.waiting.minEvents, minEvents)
    return last.done
  }
  const waiting = { registry, minEvents }
  const drafter = async () => {
    // Packed events are quicker to fetch and to read. A long backlog must not hold up `close`.
    await abortable(engine.packer.finishDue(view.source), engine.overdue)
    next.waiting = undefined
    const folded = await load(view, { last: view.definition.indexed && FEWEST_POSITIONS })
    return behind(folded) >= waiting.minEvents ? draftOf(view, folded) : undefined
  }
  const next: Pending = { waiting, done: save(view, () => drafter) }
  return add(next)
}

/**
 * Saves what `prepare` gives, which is called at once. It never rejects. A journal's saves of one snapshot take turns,
 * and its `close` waits for them.
 */
async function save(view: ViewContext<any>, prepare: () => Draft | Drafter): Promise<void> {
  const { source, definition } = view
  const { engine } = source
  if (readOnly.has(engine)) return
  try {
    engine.assertOpen()
    const prepared = prepare()
    await engine.queue(derivedAddress(source, `saving:${definition.name}`)).exclusively({}, async () => {
      const draft = typeof prepared === 'function' ? await prepared() : prepared
      if (!draft || draft.cursor.sequenceNumber === 0 || readOnly.has(engine)) return
      if (!(await write(view, draft))) await write(view, draftOf(view, await load(view, {})))
    })
  } catch (error) {
    if (error instanceof ReadOnlyError) readOnly.add(engine)
    else if (!isOvertaken(error)) {
      const { sessionId, threadId } = source.key
      const [name, thread] = [definition.name, `${sessionId}/${threadId}`].map((text) => JSON.stringify(text))
      const message = `The view ${name} of the thread ${thread} could not be saved, so it loads more slowly: ${reasonOf(error)}`
      engine.warn({ code: 'JOURNAL_SNAPSHOT_FAILED', message, cause: error })
    }
  }
}

/** Another saver came first, or the thread or the journal has ended. */
function isOvertaken(error: unknown): boolean {
  const { code } = (error ?? {}) as { code?: unknown }
  return (
    isStale(error) || code === ThreadAppendConflictError.code || code === EventIdConflictError.code || code === 'CLOSED'
  )
}

/** Resolves with false if it takes a whole state, and the draft is of a part. */
async function write(view: ViewContext<any>, draft: Draft, ruined?: string): Promise<boolean> {
  const { source, definition } = view
  const label = await registerSnapshot(source, snapshotName(definition), draft.cursor, ruined)
  if (label === undefined) return true
  const log = logOf(source, label)
  const { part } = draft
  // Reading the rows again spares every view a copy of them, and shows what other savers have done.
  const after = part && { generation: part.range.end.generation, sequenceNumber: part.range.start }
  const stored = await readLog(log, { after }).catch((error) => {
    if (isStale(error)) throw error
    return unlessUnreadable(error)
  })
  if (part && (part.log.name !== log.name || stored?.end.sequenceNumber !== part.range.end.sequenceNumber)) return true
  if (!stored) return ruined !== undefined || write(view, draft, label)
  try {
    const isSaved = await update(view, draft, log, stored)
    source.engine.packer.soon(log, source)
    return isSaved
  } catch (error) {
    // A replace of the source removed the snapshot, and then failed.
    if (error instanceof ThreadDeletedError && !part && ruined === undefined) return write(view, draft, label)
    // Removing a snapshot leaves no trace of a write whose reply was lost.
    const head = error instanceof CommitUnknownError && (await source.engine.backend.head(log))
    if (head && head.state.generation !== stored.end.generation) return true
    throw error
  }
}

async function update(view: ViewContext<any>, draft: Draft, log: ThreadContext, stored: LogRange): Promise<boolean> {
  const { definition } = view
  const isSound = !draft.distrusts && stored.head !== undefined && stored.marks.version === definition.version
  if (isSound && parsePinnedCursor(stored.head!.cursor).sequenceNumber >= draft.cursor.sequenceNumber) return true
  const fitsMark = !exceedsBytes(JSON.stringify(draft.readings), MAX_READINGS_BYTES)
  const marks: Marks = { version: definition.version, readings: fitsMark ? draft.readings : {} }
  const withHead = ({ events, ...sizes }: Changes) => {
    const readings = fitsMark ? undefined : draft.readings
    return [...events, { type: 'HEAD', cursor: formatPinnedCursor(draft.cursor), head: draft.head, ...sizes, readings }]
  }
  const expected = draft.part?.range.end ?? stored.end

  const isEmpty = stored.end.sequenceNumber === 0
  const changes = isSound || isEmpty ? changesTo(draft.rows, stored) : undefined
  if (changes && isWorthAppending(view, changes, stored)) {
    const fresh = firstRows(view, changes.events)
    const found = fresh.size > 0 && !isEmpty ? await find(log, [...fresh.keys()]) : []
    for (const [index, [id, event]] of [...fresh].entries()) if (!found[index]) event.eventId = id
    const setMarks = equalJson(marks, stored.marks) ? undefined : marks
    const proposals = new Proposer(log).proposeAll(withHead(changes))
    await new Promise((resolve, reject) => {
      log.engine.queue(log).push(new AppendCall(proposals, { expected, setMarks }, { resolve, reject }))
    })
    return true
  }
  if (draft.part) return false
  const all = changesTo(draft.rows, undefined)
  for (const [id, event] of firstRows(view, all.events)) event.eventId = id
  await enqueueReplace(log, withHead(all), { expected, setMarks: marks })
  return true
}

function isWorthAppending({ definition }: ViewContext<any>, changes: Changes, { head }: LogRange): boolean {
  const { events, live, dead, reach } = changes
  const added = live + dead - (head ? head.live + head.dead : 0)
  const isSmall = events.length <= MAX_APPENDED_ROWS && added <= MAX_APPENDED_SIZE
  return isSmall && dead <= Math.max(live, MIN_DEAD_SIZE) && (!definition.indexed || reach <= MAX_REACH)
}

/** The first `ROW` for each id of an indexed row. */
function firstRows({ definition }: ViewContext<any>, events: readonly AnyEvent[]): Map<string, AnyEvent> {
  const rows = events.filter(({ type, key }) => type === 'ROW' && definition.indexed?.(key))
  return new Map(rows.reverse().map((event) => [idOfRow(event.key), event]))
}
