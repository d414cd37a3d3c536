import type { JsonObject } from '@journal/core'
import { describeLoss, RESETS } from '../wording.js'
import { type Address, parsePlace } from './address.js'
import type { Generation } from './generation.js'
import type { OpenThread } from './open-thread.js'
import type { ThreadView } from './protocol.js'
import { indexOfPlace, sliceOfRows } from './row-slice.js'
import { timelineOf } from './timeline.js'

const RUN_LEASE = 'agent'

export function titleOf(metadata: JsonObject | undefined): string | undefined {
  return [metadata?.title, metadata?.name].find((value): value is string => typeof value === 'string' && value !== '')
}

/** What a page at this address shows now. */
export async function viewOfThread(thread: OpenThread, address: Address, signal: AbortSignal): Promise<ThreadView> {
  const { generation, status, record } = thread
  const head = generation?.head ?? { generation: 1, sequenceNumber: 0 }
  const past = parsePlace(address.at)
  const isPast = past?.generation === head.generation && past.sequenceNumber <= head.sequenceNumber
  const at = isPast ? past.sequenceNumber : head.sequenceNumber
  const whole = generation?.whole
  const metadata = isPast && whole && whole.end >= at ? whole.transcript.metadata(at) : record?.metadata
  const view: ThreadView = {
    status,
    title: titleOf(metadata as JsonObject | undefined),
    sessionTitle: titleOf(thread.session?.metadata),
    notices: noticesOf(thread),
    head,
    at,
    moment: undefined,
    run: runAt(thread, at),
    read: whole?.end ?? 0,
    serverOnlyEvents: (whole ?? generation?.newest)?.serverOnlyEvents ?? 0,
    timeline: timelineOf(whole, head.sequenceNumber),
    slice: undefined,
    isSearching: false,
    selected: undefined,
  }
  if (!generation) return view
  if (address.at && !isPast) view.notices.push(`The thread has no cursor ${address.at}, so its latest state is shown.`)
  const { events } = generation
  if (address.tab === 'transcript') Object.assign(view, transcriptOf(generation, address, at, isPast))
  else Object.assign(view, await events.slice(address.filter, at, parsePlace(address.events), signal))
  const selected = address.tab === 'events' ? parsePlace(address.event) : undefined
  if (selected) view.selected = await events.select(selected, head.sequenceNumber, signal)
  if (selected && !view.selected) view.notices.push('The selected event is not in the thread, or cannot be read.')
  if (at > 0 && status !== 'offline') view.moment = await events.lineAt(at, signal)
  return view
}

/** The past is shown only when it is exact. The present is shown from the newest events until the rest is read. */
function transcriptOf(generation: Generation, address: Address, at: number, isPast: boolean) {
  const { whole, newest, head } = generation
  const place = parsePlace(address.transcript)
  const isComplete = whole !== undefined && whole.end >= at
  const isFiltered = address.filter.trim() !== ''
  const replays = isComplete ? [whole] : isPast ? [] : isFiltered ? [whole ?? newest] : [newest, whole]
  for (const replay of replays) {
    if (!replay || (!isComplete && !isFiltered && replay.end < at && !(place && newest))) continue
    const { rows, isDone } = generation.search.matching(replay.rows(at), address.filter, head.generation)
    const top = place && indexOfPlace(rows, place, head.generation)
    const isFinal = isDone && (isComplete || !whole)
    const isEarlier = place?.generation === head.generation && place.sequenceNumber < (rows[0]?.at ?? 0)
    const isOutside = replay === newest ? isEarlier : place !== undefined && place.sequenceNumber > replay.end
    if (!isFinal && (top === -1 || isOutside)) continue
    return { slice: sliceOfRows(rows, top && Math.max(0, top)), isSearching: isFiltered && !isFinal }
  }
  return { isSearching: isFiltered && whole !== undefined }
}

function runAt({ generation, lapsed }: OpenThread, at: number): string | undefined {
  if (!generation?.whole || generation.whole.end < at) return undefined
  const { runs } = generation.whole.transcript
  const index = runs.findLastIndex(({ from }) => from <= at)
  if (index < 0 || at > (runs[index]!.to ?? Infinity)) return undefined
  return `run ${index + 1}, ${runs[index]!.outcome ?? (lapsed.includes(RUN_LEASE) ? 'lapsed' : 'running')}`
}

function noticesOf({ failure, reset, record, generation, lapsed }: OpenThread): string[] {
  const notices = [
    failure?.message,
    generation?.isOffline && 'The store does not answer. The inspector keeps trying.',
    reset && RESETS[reset],
    record?.lost && `The thread is incomplete: ${describeLoss(record.lost)}.`,
    generation &&
      !generation.whole &&
      'The thread does not fit in memory, so the transcript has only its newest events and no past. ' +
        'The Events tab has them all. NODE_OPTIONS=--max-old-space-size=8192 gives the command more memory.',
    ...lapsed.map(describeLapse),
  ]
  return notices.filter((notice) => typeof notice === 'string')
}

function describeLapse(lease: string): string {
  return lease === RUN_LEASE
    ? "The last run's lease has lapsed: its producer has stopped, and nothing has ended the run yet."
    : `The lease "${lease}" has lapsed.`
}
