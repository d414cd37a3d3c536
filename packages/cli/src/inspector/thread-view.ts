import type { JsonObject } from '@journal/core'
import { describeLoss, RESETS } from '../wording.js'
import { type Address, parsePlace } from './address.js'
import type { Generation } from './generation.js'
import type { OpenThread } from './open-thread.js'
import type { ThreadView } from './protocol.js'
import type { Replay } from './replay.js'
import { indexOfPlace, sliceOfRows } from './row-slice.js'
import { timelineOf } from './timeline.js'

const RUN_LEASE = 'agent'

export const NO_ANSWER = 'The store does not answer. The inspector keeps trying.'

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

/** The past is shown only when it is exact. */
function transcriptOf(generation: Generation, address: Address, at: number, isPast: boolean) {
  const { whole, newest, head } = generation
  const place = parsePlace(address.transcript)
  const isFiltered = address.filter.trim() !== ''
  function rowsOf(replay: Replay) {
    const { rows, isDone } = generation.search.matching(replay.rows(at), address.filter, head.generation)
    const top = place && indexOfPlace(rows, place, head.generation)
    return { rows, top, shown: { slice: sliceOfRows(rows, top && Math.max(0, top)), isSearching: !isDone } }
  }

  if (whole && whole.end >= at) return rowsOf(whole).shown
  if (isPast) return { isSearching: isFiltered && whole !== undefined }
  if (!whole) return rowsOf(newest!).shown
  // The thread is still being read. A search has what there is so far.
  if (isFiltered) return { ...rowsOf(whole).shown, isSearching: true }
  if (newest && newest.end >= at) {
    const { rows, top, shown } = rowsOf(newest)
    const isEarlier = place?.generation === head.generation && place.sequenceNumber < (rows[0]?.at ?? 0)
    if (rows.length > 0 && top !== -1 && !isEarlier) return shown
  }
  return place?.generation === head.generation && place.sequenceNumber < whole.end ? rowsOf(whole).shown : {}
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
    generation?.isOffline && NO_ANSWER,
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
