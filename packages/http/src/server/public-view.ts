import type { AnyEvent, Committed, JsonObject } from '@journal/core'
import type { Access } from './access.js'
import type { HandlerOptions } from './options.js'

/** The event less its `serverOnly`, and less that of the metadata which it merges into a descriptor. */
export function publicEvent<Event extends AnyEvent>(event: Event): Event {
  const shown = withoutServerOnly(event)
  const setsMetadata = event.type === 'THREAD_CREATED' || event.type === 'THREAD_UPDATED'
  return setsMetadata ? publicDescriptor(shown) : shown
}

export function publicDescriptor<Descriptor extends object>(descriptor: Descriptor): Descriptor {
  const { metadata } = descriptor as { metadata?: JsonObject }
  const shown = metadata && withoutServerOnly(metadata)
  return shown === metadata ? descriptor : { ...descriptor, metadata: shown }
}

/** What this client may see of each event. */
export function shownTo(access: Access, events: Committed[], { redact }: HandlerOptions): Committed[] {
  if (!redact) return events.map(publicEvent)
  return events.map((event) => {
    const { eventId, version, sessionId, threadId, threadGeneration, threadSequenceNumber, committedAt } = event
    const redacted = redact(publicEvent(event), access)
    if (typeof redacted?.type !== 'string') {
      throw new TypeError("redact must return an event at once. To hide one whole, return { type: 'REDACTED' }.")
    }
    const envelope = { eventId, version, sessionId, threadId, threadGeneration, threadSequenceNumber, committedAt }
    return publicEvent({ ...redacted, ...envelope })
  })
}

function withoutServerOnly<Value extends object>(value: Value): Value {
  if (!Object.hasOwn(value, 'serverOnly')) return value
  const { serverOnly, ...rest } = value as { serverOnly?: unknown }
  return rest as Value
}
