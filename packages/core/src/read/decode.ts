import { namingThread } from '../access/name-thread.js'
import { CorruptEventError, type JournalError, UnknownEventError } from '../errors.js'
import type { Scope } from '../events/proposal.js'
import { Rejected, type Verdict } from '../events/registry.js'
import { CommittedJson } from '../format/committed-json.js'
import { type FrameReader, type StoredEvent, stamp } from '../format/envelope.js'
import { parseFrame } from '../format/frame.js'
import { unpackedSize } from '../format/packed-frame.js'
import type { Awaitable, StoredFrame } from '../store/session-store.js'
import type { Committed, Cursor } from '../values/event-types.js'

/** The error for a stored event that the registry rejects. */
export function unreadable(
  { kind, path, problem, options }: Rejected,
  key: Scope['key'],
  cursor: Cursor,
): JournalError {
  if (kind === 'unknown') return namingThread(new UnknownEventError(cursor, problem), key)
  const advice =
    'It is stored as it was written. Change the schema to accept it, or remove it with a replace or a repair.'
  return namingThread(new CorruptEventError(cursor, `event${path}: ${problem}`, { ...options, advice }), key)
}

/** Turns frames into committed values, one position after another, and stops at the first that fails. */
export class Decoder {
  /** Decoded and not yet taken. */
  readonly events: Committed[] = []
  /** The JSON of each of `events`, if it was asked for. */
  readonly json: string[] = []
  /** The sequence number of the last event decoded. */
  position: number
  /** About how many characters of JSON it has decoded. */
  size = 0
  /** Why the event after `position` cannot be delivered. */
  error: JournalError | undefined
  readonly #scope: Pick<Scope, 'key' | 'registry'>
  readonly #generation: number
  readonly #committedJson: CommittedJson | undefined

  constructor(scope: Pick<Scope, 'key' | 'registry'>, generation: number, after: number, withJson = false) {
    if (withJson) this.#committedJson = new CommittedJson(scope.key, generation)
    this.#scope = scope
    this.#generation = generation
    this.position = after
  }

  /** Decodes the frame's events up to `through`. Returns a promise only if a schema is asynchronous. */
  add(frame: StoredFrame, through: number): Awaitable<void> {
    if (frame.first > this.position + 1) return this.reportMissing()
    try {
      const last = Math.min(through, frame.first + frame.count - 1)
      this.size += (unpackedSize(frame) * Math.max(last - this.position, 0)) / frame.count
      return this.#continue(parseFrame(frame, last - this.position), frame.first, last)
    } catch (error) {
      this.error = error as JournalError
    }
  }

  reportMissing(): void {
    this.error = new CorruptEventError(this.#next(), 'the store has lost or damaged this event.')
  }

  #continue(reader: FrameReader, first: number, last: number): Awaitable<void> {
    while (this.position < last && !this.error) {
      const index = this.position + 1 - first
      const stored = reader.eventAt(index)
      if (!stored) return this.reportMissing()
      const json = this.#committedJson && reader.jsonAt(index)
      const verdict = this.#scope.registry.check(stored.payload, stored.version)
      if (verdict instanceof Promise) {
        return verdict.then((settled) => {
          this.#accept(stored, settled, json)
          return this.#continue(reader, first, last)
        })
      }
      this.#accept(stored, verdict, json)
    }
  }

  #accept(stored: StoredEvent, verdict: Verdict, json: string | undefined): void {
    if (verdict instanceof Rejected) {
      this.error = unreadable(verdict, this.#scope.key, this.#next())
      return
    }
    const { payload, version } = verdict ?? stored
    const { key } = this.#scope
    const event = stamp(payload, key, stored.eventId, version, this.#generation, ++this.position, stored.committedAt)
    this.events.push(event)
    if (this.#committedJson) this.json.push(this.#committedJson.of(event, verdict ? undefined : json))
  }

  #next() {
    return { generation: this.#generation, sequenceNumber: this.position + 1 }
  }
}
