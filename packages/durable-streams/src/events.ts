import type { EventOf, Journal, Thread } from '@journal/core'
import * as z from 'zod'

/** The registry of a stream's events. The handler adds it by itself; other readers of a typed journal need it. */
export const streamEvents = {
  /** One request's body, as `text` or as `base64`. In a JSON stream that is its messages with commas between them. */
  STREAM_APPENDED: z.object({
    text: z.string().optional(),
    base64: z.string().optional(),
    closes: z.literal(true).optional(),
    producer: z.object({ id: z.string(), epoch: z.number(), seq: z.number() }).optional(),
  }),
}

export type StreamEvent = Extract<EventOf<typeof streamEvents>, { type: 'STREAM_APPENDED' }>
export type StreamThread = Thread<StreamEvent>
export type Streams = Journal<any>

const views = new WeakMap<Journal<any>, Streams>()

/** Streams have a namespace of their own, so that no URL names any other thread. */
export function streamsIn(journal: Journal<any>): Streams {
  if (!views.has(journal)) views.set(journal, journal.namespace('journal.streams').withEvents(streamEvents))
  return views.get(journal)!
}
