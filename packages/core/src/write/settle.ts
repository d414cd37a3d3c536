import { CommitUnknownError } from '../errors.js'
import type { Proposal } from '../events/proposal.js'
import { stamp } from '../format/envelope.js'
import { headOf } from '../format/header.js'
import type { KnownEvents } from '../read/shared-page.js'
import { nothingChanged } from '../store/failures.js'
import { countConflict } from '../telemetry.js'
import type { Committed } from '../values/event-types.js'
import { cloneJson } from '../values/json.js'
import { pinned, pinnedAfter } from '../values/pin.js'
import type { AppendResult } from './calls.js'
import type { Plan, PlannedCall } from './plan.js'
import type { PlannedWrite } from './planned-write.js'

/** Makes the proposals of a write that has committed after event `before` into committed values. */
export function stampWritten({ plan, request, built }: PlannedWrite, before: number): void {
  const { generation } = plan.premises.state
  plan.written.forEach(({ payload, version, committedAt = plan.time }, offset) => {
    stamp(payload, request.key, built.eventIds[offset]!, version, generation, before + offset + 1, committedAt)
  })
}

/** Stamped proposals as a reader would get them, if one registry has checked them all. */
export function knownEventsOf(written: readonly Proposal[]): KnownEvents | undefined {
  const registry = written[0]?.readAsIsBy
  if (!registry || !written.every(({ readAsIsBy }) => readAsIsBy === registry)) return undefined
  return { registry, events: written.map(({ payload }) => payload as Committed) }
}

/** Answers each call of a plan. `token` is the placed token of its write, if it had one. */
export function settle(plan: Plan, before: number, token?: string): true {
  for (const planned of plan.planned) {
    const { call, refusal } = planned
    if (refusal) {
      countConflict(refusal.error)
      call.reject(refusal.error)
    } else {
      if (call.chain && planned.writes) call.chain.token = token
      call.resolve(resultOf(plan, planned, before))
    }
  }
  return true
}

function resultOf({ premises, written }: Plan, { call, duplicates, end }: PlannedCall, before: number): AppendResult {
  const { state, thread } = premises
  const events = call.proposals.map((proposal) => {
    const original = duplicates?.get(proposal)
    return (original ? cloneJson(original.payload) : proposal.payload) as Committed
  })
  const last = duplicates
    ? events.reduce((latest, event) => (event.threadSequenceNumber > latest.threadSequenceNumber ? event : latest))
    : (written[end - 1]?.payload as Committed | undefined)
  if (!last) {
    const cursor = before === state.sequence ? headOf(state, thread) : pinned(state.generation, before)
    return { events, cursor, duplicates: 0 }
  }
  // A publisher hands out no cursor for each event, so it is spared the pin.
  const cursor = call.chain ? pinned(state.generation, last.threadSequenceNumber) : pinnedAfter(last, thread)
  return { events, cursor, duplicates: duplicates?.size ?? 0 }
}

/** Hands each caller its events with their ids. A publisher gets all of its own in one error. */
export function rejectUnknown({ plan, built }: PlannedWrite, { cause }: CommitUnknownError): void {
  const ids = new Map<Proposal, string>(plan.written.map((proposal, offset) => [proposal, built.eventIds[offset]!]))
  const inDoubt = plan.planned.filter(({ writes, duplicates }) => writes || duplicates)
  const events = new Map<object, CommitUnknownError['events']>()
  for (const { call } of inDoubt) {
    const own = events.get(call.chain ?? call) ?? []
    events.set(call.chain ?? call, own)
    for (const proposal of call.proposals) {
      own.push({ ...proposal.payload, eventId: proposal.eventId ?? ids.get(proposal)!, version: proposal.version })
    }
  }
  for (const { call } of inDoubt) call.reject(new CommitUnknownError(events.get(call.chain ?? call)!, { cause }))
  const notSent = nothingChanged('The store stopped answering.', 'Try again.', { cause, temporary: true })
  for (const { call } of plan.planned) call.reject(notSent)
}
