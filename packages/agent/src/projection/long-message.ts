import type { Part } from './message.js'
import { type PartEvent, partsAfter } from './parts.js'
import type { Chain } from './table.js'

/** A message's parts, with the old, finished ones set aside, so that an event costs the same in a long message. */
export interface SplitParts {
  readonly older: Chain<readonly Part[]>
  readonly recent: readonly Part[]
}

const RECENT_PARTS = 64

export function allParts({ older, recent }: SplitParts): readonly Part[] {
  const chunks = [recent]
  for (let link = older; link; link = link.earlier) chunks.push(link.value)
  return ([] as Part[]).concat(...chunks.reverse())
}

export function splitPartsAfter(split: SplitParts, event: PartEvent, isKnownCall: boolean): SplitParts {
  const needsAll = split.older && mayChangeOlder(split.recent, event, isKnownCall)
  const older = needsAll ? undefined : split.older
  const former = needsAll ? allParts(split) : split.recent
  const recent = partsAfter(former, event)
  if (recent.length < 2 * RECENT_PARTS) return { older, recent }
  // No event opens a finished part again.
  const finished = former.length - split.recent.length
  const firstOpen = recent.findIndex((part, index) => index >= finished && !part.done)
  const count = Math.min(recent.length - RECENT_PARTS, firstOpen < 0 ? Infinity : firstOpen)
  if (count < RECENT_PARTS) return { older, recent }
  return { older: { value: recent.slice(0, count), earlier: older }, recent: recent.slice(count) }
}

/** Only an end or a tool event can reach a finished part, and it takes the latest that fits. */
function mayChangeOlder(recent: readonly Part[], event: PartEvent, isKnownCall: boolean): boolean {
  const lacks = (type: 'text' | 'reasoning', partId: string | undefined) =>
    !recent.some((part) => part.type === type && part.partId === partId)
  switch (event.type) {
    case 'TEXT_MESSAGE_END':
      return event.partId !== undefined && lacks('text', event.partId)
    case 'REASONING_MESSAGE_END':
      return lacks('reasoning', event.partId)
    case 'TOOL_CALL_ARGS_DELTA':
    case 'TOOL_CALL_ARGS':
    case 'TOOL_CALL_END':
    case 'TOOL_CALL_RESULT':
      return isKnownCall && !recent.some((part) => part.type === 'tool-call' && part.callId === event.callId)
    default:
      return false
  }
}
