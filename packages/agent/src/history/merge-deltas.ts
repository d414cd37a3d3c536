import type { AnyEvent } from '@journal/core'
import { hasTarget, isPlainDelta } from '../projection/deltas.js'

// Bounds memory and the size of a merged event. A part that spans two windows stays in two events.
const WINDOW_EVENTS = 10_000
const WINDOW_SIZE = 1024 * 1024

const DELTA_FIELDS = new Set(['type', 'messageId', 'partId', 'callId', 'text', 'eventId', 'version'])

/** Joins each part's deltas into its first, changing that event in place. No projection can tell the difference. */
export async function* mergeDeltas(source: AsyncIterable<AnyEvent[]>): AsyncGenerator<AnyEvent[]> {
  // The delta that later ones can join, by message or call. Any other event of that message or call ends it.
  const open = new Map<string, AnyEvent>()
  let window: AnyEvent[] = []
  let size = 0
  for await (const events of source) {
    for (const event of events) {
      const isPlain = isPlainDelta(event)
      const owners = ownersOf(event)
      const first = isPlain ? open.get(owners[0]!) : undefined
      if (isPlain) size += event.text.length
      const joins = first && hasTarget(event, first) && Object.keys(event).every((field) => DELTA_FIELDS.has(field))
      if (joins && size < WINDOW_SIZE) {
        first.text += event.text
        continue
      }
      if (isBarrier(event)) open.clear()
      for (const owner of owners) open.delete(owner)
      if (open.size === 0 || window.length >= WINDOW_EVENTS || size >= WINDOW_SIZE) {
        yield window
        open.clear()
        window = []
        size = isPlain ? event.text.length : 0
      }
      if (isPlain) open.set(owners[0]!, event)
      window.push(event)
    }
  }
  yield window
}

function ownersOf({ type, messageId, callId }: AnyEvent): string[] {
  const message = `message:${messageId}`
  return type.startsWith('TOOL_') ? [`call:${callId}`, message] : [message]
}

/** Events whose meaning depends on which deltas came before them. */
function isBarrier({ type }: AnyEvent): boolean {
  return type.startsWith('THREAD_RUN_') || type.includes('COMPACTION') || type === 'MESSAGES_RETRACTED'
}
