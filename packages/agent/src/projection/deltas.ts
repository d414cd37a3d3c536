import type { AnyEvent } from '@journal/core'

/** Whether an event only adds text, so that it means the same when joined to the delta before it. */
export function isPlainDelta(event: AnyEvent): boolean {
  const { type } = event
  const isDelta = type === 'TEXT_DELTA' || type === 'REASONING_DELTA' || type === 'TOOL_CALL_ARGS_DELTA'
  return isDelta && event.serverOnly === undefined && event.metadata === undefined && event.uiChunk === undefined
}

/** Whether two neighbouring events mean the same as one with both texts. */
export function canJoin(last: AnyEvent, next: AnyEvent): boolean {
  return isPlainDelta(last) && isPlainDelta(next) && hasTarget(next, last)
}

/** What a delta adds to. */
export interface DeltaTarget {
  readonly type: string
  readonly messageId?: string | undefined
  readonly partId?: string | undefined
  readonly callId?: string | undefined
}

export function hasTarget(event: AnyEvent, { type, messageId, partId, callId }: DeltaTarget): boolean {
  if (event.type !== type) return false
  return type === 'TOOL_CALL_ARGS_DELTA'
    ? event.callId === callId
    : event.messageId === messageId && event.partId === partId
}
