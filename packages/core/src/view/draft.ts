import { isStale } from '../access/cursor-check.js'
import type { ThreadContext } from '../engine/engine.js'
import { CommitUnknownError, ThreadDeletedError } from '../errors.js'
import { Proposer } from '../events/proposal.js'
import { find } from '../read/find.js'
import { formatPinnedCursor, parsePinnedCursor } from '../values/cursor.js'
import type { AnyEvent, Marks } from '../values/event-types.js'
import { equalJson } from '../values/json.js'
import { exceedsBytes, KIB, MIB } from '../values/limits.js'
import { AppendCall } from '../write/calls.js'
import { enqueueReplace } from '../write/replace.js'
import { type Captured, type Changes, capture, changesTo } from './changes.js'
import { registerSnapshot } from './labels.js'
import { type Folded, snapshotName, type ViewContext } from './load.js'
import { idOfRow, type LogRange, logOf, type Readings, readLog, unlessUnreadable } from './snapshot-log.js'

const MAX_APPENDED_ROWS = 5000
const MAX_APPENDED_SIZE = 8 * MIB
const MIN_DEAD_SIZE = 16 * KIB
// A page reads this far beyond its own rows.
const MAX_REACH = 256
const MAX_READINGS_BYTES = 4 * KIB

/** A state as it was at one moment. */
export interface Draft extends Captured, Pick<Folded<unknown>, 'cursor' | 'distrusts' | 'part'> {
  readonly readings: Readings
}

export function draftOf<State>({ definition }: ViewContext<State>, folded: Folded<State>): Draft {
  const { state, cursor, distrusts, part } = folded
  folded.savedAt = cursor.sequenceNumber
  folded.unsavedSize = 0
  folded.distrusts = false
  const captured = capture(definition.save(state))
  folded.savedRows = captured.rows.size
  folded.savedSize = captured.size
  return { ...captured, cursor, distrusts, part, readings: Object.fromEntries(folded.readings) }
}

/** Resolves with false if it takes a whole state, and the draft is of a part. */
export async function writeDraft(view: ViewContext<any>, draft: Draft, ruined?: string): Promise<boolean> {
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
  if (!stored) return ruined !== undefined || writeDraft(view, draft, label)
  try {
    const isSaved = await update(view, draft, log, stored)
    source.engine.packer.soon(log, source)
    return isSaved
  } catch (error) {
    // A replace of the source removed the snapshot, and then failed.
    if (error instanceof ThreadDeletedError && !part && ruined === undefined) return writeDraft(view, draft, label)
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
