import type { ThreadKey } from '../store/session-store.js'
import type { AnyEvent, Committed } from '../values/event-types.js'

export const DEFAULT_VERSION = '1.0'

/** Adds the envelope in place. Every committed value gets it here, so its key order is the same everywhere. */
export function stamp(
  payload: AnyEvent,
  key: Pick<ThreadKey, 'sessionId' | 'threadId'>,
  eventId: string,
  version: string,
  generation: number,
  sequenceNumber: number,
  committedAt: number,
): Committed {
  payload.eventId = eventId
  payload.version = version
  payload.sessionId = key.sessionId
  payload.threadId = key.threadId
  payload.threadGeneration = generation
  payload.threadSequenceNumber = sequenceNumber
  payload.committedAt = committedAt
  return payload as Committed
}

export function withoutEnvelope(event: AnyEvent): AnyEvent {
  const { eventId, version, sessionId, threadId, threadGeneration, threadSequenceNumber, committedAt, ...payload } =
    event
  return payload
}

/**
 * An event as a frame holds it. It is a class because V8 would see that packing keeps those of an object literal, and
 * from then on make them all in its old space, which halves the speed of every read.
 */
export class StoredEvent {
  declare readonly payload: AnyEvent
  declare readonly eventId: string
  declare readonly version: string
  declare readonly committedAt: number
  /** Of the write that committed it. */
  declare readonly token: string

  constructor(payload: AnyEvent, eventId: string, version: string, committedAt: number, token: string) {
    this.payload = payload
    this.eventId = eventId
    this.version = version
    this.committedAt = committedAt
    this.token = token
  }
}

/** What tells a stored event from any other. */
export type Identity = Pick<StoredEvent, 'eventId' | 'committedAt'>

/** A frame's events, by their index. */
export interface FrameReader {
  /** Gives `undefined` if the event is damaged. */
  readonly eventAt: (index: number) => StoredEvent | undefined
  /** A sound event's payload as JSON without its last brace, if that is quick. */
  readonly jsonAt: (index: number) => string | undefined
}

export const UNREADABLE: FrameReader = { eventAt: () => undefined, jsonAt: () => undefined }
