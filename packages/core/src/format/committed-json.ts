import type { Committed } from '../values/event-types.js'
import { DEFAULT_VERSION } from './envelope.js'

const NEEDS_NO_ESCAPE = /^[\w.-]*$/

/** Gives `JSON.stringify` of a committed event, several times faster, by adding the envelope to what is stored. */
export class CommittedJson {
  readonly #scope: string
  #time = { at: Number.NaN, text: '' }

  constructor({ sessionId, threadId }: { sessionId: string; threadId: string }, generation: number) {
    const fields = JSON.stringify({ version: DEFAULT_VERSION, sessionId, threadId, threadGeneration: generation })
    this.#scope = `",${fields.slice(1, -1)},"threadSequenceNumber":`
  }

  /** `payload` is what the frame's `jsonAt` gave for the event. */
  of(event: Committed, payload: string | undefined): string {
    const { eventId, version, threadSequenceNumber, committedAt } = event
    if (!payload || version !== DEFAULT_VERSION || !NEEDS_NO_ESCAPE.test(eventId)) return JSON.stringify(event)
    if (this.#time.at !== committedAt) this.#time = { at: committedAt, text: `,"committedAt":${committedAt}}` }
    return `${payload},"eventId":"${eventId}${this.#scope}${threadSequenceNumber}${this.#time.text}`
  }
}
