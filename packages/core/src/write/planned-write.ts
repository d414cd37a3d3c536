import type { Lookup } from '../access/lookup.js'
import { withoutEnvelope } from '../format/envelope.js'
import { assertWritable, encodeHeader, headerStartOf, newHeaderToken } from '../format/header.js'
import { newPlacedToken, renewOrigin, sourceOfId } from '../format/tokens.js'
import type { AppendRequest, ThreadKey } from '../store/session-store.js'
import { satisfies } from '../store/thread-state.js'
import { equalJson } from '../values/json.js'
import { outcomeOfHeaderWrite, type WriteOutcome } from './deliver.js'
import { type BuiltFrames, buildFrames, type Placement } from './frame-builder.js'
import type { Plan } from './plan.js'

/** A write for a store, with what is needed to recognise it later. */
export interface PlannedWrite {
  readonly plan: Plan
  readonly request: AppendRequest
  readonly built: BuiltFrames
  /** Absent if there are no events, or the store is left to give them their positions. */
  readonly placement: Placement | undefined
  readonly headerToken: string | undefined
}

export function writeOf(plan: Plan, key: ThreadKey): PlannedWrite | undefined {
  const { written, changedHeader, time } = plan
  const { state, lookup, isPlaced, streakToken } = plan.premises
  if (written.length === 0 && !changedHeader) return undefined
  assertWritable(state)
  const needsSequence = plan.needsSequence || (isPlaced && written.length > 0)
  // A caller may supply an id that the streak's token has yet to generate, so such a write ends the streak.
  const goesOn = streakToken !== undefined && !written.some(({ keys }) => keys?.position !== undefined)
  const placement =
    needsSequence && written.length > 0
      ? { after: state.sequence, token: goesOn ? streakToken : newPlacedToken() }
      : undefined
  let claimed: Set<string> | undefined
  const built = buildFrames(written, time, placement, (token) => {
    claimed ??= new Set()
    return !lookup?.held.has(token) && claimed.size < claimed.add(token).size
  })
  const restsOnHeader = plan.needsRevision || changedHeader !== undefined
  const condition = {
    generation: state.generation,
    sequence: needsSequence ? state.sequence : undefined,
    // A state that is only remembered may be gone, and the thread with it, which only a write of the header starts.
    revision: restsOnHeader || placement || !lookup ? state.revision : undefined,
    headerStart: restsOnHeader ? headerStartOf(state) : undefined,
    fingerprint: (needsSequence && state.last?.fingerprint) || undefined,
  }
  const headerToken = changedHeader && newHeaderToken()
  const header = changedHeader && encodeHeader(changedHeader, headerToken!)
  const request = { key, condition, frames: built.frames, header, time, last: built.last }
  return { plan, request, built, placement, headerToken }
}

/** Gives the thread's sequence number just after the write, if it committed. */
export function outcomeOfAppend(write: PlannedWrite, lookup: Lookup): WriteOutcome<number> {
  const { plan, request, placement, headerToken } = write
  const { condition, frames } = request
  const { state, held } = lookup
  const count = plan.written.length
  const sameGeneration = state.generation === condition.generation
  if (frames[0] && sameGeneration) {
    const key = frames[0].ids.at(-1)
    const first = key === undefined ? placement!.after + 1 : held.get(key)
    // A placed token serves many writes, and this one can be in one place only.
    if (first !== undefined && first <= state.sequence && (!placement || first === placement.after + 1)) {
      const isOwn = holdsWrite(lookup, first, write)
      if (isOwn !== false) return isOwn ? { committed: first - 1 + count } : 'untraceable'
    }
    const isFree = frames.every((frame) => frame.ids.every((id) => !held.has(id)))
    if (!isFree || !satisfies(state, condition)) return 'impossible'
    // The store has gone back past what the write rests on. It would take the write, so that is not sent again.
    const hasLostGround = (!state.live && !request.header) || plan.anchors?.some((anchor) => lookup.hasLost(anchor))
    return hasLostGround ? 'untraceable' : 'possible'
  }
  // The events ended with their generation. Only a write of the header has left a trace, and not of its position.
  if (headerToken === undefined) return 'untraceable'
  const outcome = outcomeOfHeaderWrite(state, condition, headerToken)
  if (typeof outcome !== 'object') return outcome
  const before = condition.sequence ?? (sameGeneration ? state.sequence : undefined)
  return before === undefined ? 'untraceable' : { committed: before + count }
}

/** Whether the write's first frame is at a position, or `undefined` if what is there is damaged or cannot tell. */
function holdsWrite(lookup: Lookup, first: number, write: PlannedWrite): boolean | undefined {
  const { plan, built, request, headerToken } = write
  const found = lookup.eventAt(first)
  // Packing keeps an id that was copied as the token that once generated it.
  const copied = lookup.isPackedAt(first) ? sourceOfId(built.eventIds[0]!, first)?.[0] : undefined
  const hasOwnToken = found?.token === built.tokens[0]
  if (!found || (!hasOwnToken && found.token !== copied)) return found && false
  // The token alone is not proof: a clone of this process issues the same ones.
  for (let index = 0; index < built.frames[0]!.count; index++) {
    const event = lookup.eventAt(first + index)
    const { payload, committedAt = plan.time } = plan.written[index]!
    if (!event && first + index <= lookup.state.sequence) return undefined
    const isSame = event?.eventId === built.eventIds[index] && event?.committedAt === committedAt
    if (isSame && equalJson(withoutEnvelope(event.payload), payload)) continue
    renewOrigin()
    return false
  }
  if (hasOwnToken) return true
  // A rival may have begun with the same copies, so the rest of the write needs a proof of its own.
  if (headerToken === undefined) return built.frames.length === 1 || undefined
  return typeof outcomeOfHeaderWrite(lookup.state, request.condition, headerToken) === 'object' || undefined
}
