import type { Deadline } from '../async/clock.js'
import { CorruptEventError } from '../errors.js'
import { type FrameReader, type StoredEvent, stamp } from '../format/envelope.js'
import { parseFrame } from '../format/frame.js'
import { isPacked } from '../format/packed-frame.js'
import { type IdKeys, sharedKeysOf } from '../format/tokens.js'
import { indexHolding, lastOf } from '../store/frame-range.js'
import type { Head, StoredFrame, ThreadKey, ThreadState } from '../store/session-store.js'
import type { Address } from '../values/address.js'
import type { AnyEvent, Cursor } from '../values/event-types.js'
import { differ } from '../values/fingerprint.js'
import { MAX_BATCH_EVENTS, MIB } from '../values/limits.js'
import { fingerprintIn, type Origin } from '../values/pin.js'
import { namingThread } from './name-thread.js'
import { fingerprintOfEvent } from './read-after.js'
import type { RetryingStore } from './retrying-store.js'

/** An event that already holds an id. */
export interface Original {
  readonly payload: AnyEvent
  readonly version: string
}

/** A pinned cursor that a write follows on from. */
export interface Anchor {
  readonly cursor: Cursor
  readonly fingerprint: number
}

/** The index keys, and the positions, to ask a store about. */
export class Sought {
  readonly keys = new Set<string>()
  readonly positions = new Set<number>()
  /** Fingerprints by position. Such an event is read only if the head does not show that it is there. */
  readonly anchors = new Map<number, number>()

  addAnchor(cursor: Cursor, thread: Origin): void {
    const fingerprint = fingerprintIn(cursor, thread)
    if (fingerprint !== undefined) this.anchors.set(cursor.sequenceNumber, fingerprint)
  }

  addId(keys: IdKeys): void {
    this.keys.add(keys.own)
    for (const shared of sharedKeysOf(keys)) this.keys.add(shared)
    if (keys.position !== undefined) this.positions.add(keys.position)
  }
}

interface HeldFrame extends Pick<StoredFrame, 'first' | 'count'> {
  readonly eventAt: FrameReader['eventAt']
  readonly isPacked: boolean
  /** Made when first needed. It lacks the damaged events. */
  byId?: Map<string, number>
}

/** What the store said, just now, about a thread and what was sought in it. */
export class Lookup {
  readonly state: ThreadState
  /** The keys that are taken, each with a position in the frame that holds it. */
  readonly held: ReadonlyMap<string, number>
  readonly #key: ThreadKey
  readonly #frames: HeldFrame[] = []

  static async of(backend: RetryingStore, address: Address, sought: Sought, deadline?: Deadline): Promise<Lookup> {
    for (;;) {
      const [only, second] = new Set([...sought.positions, ...sought.anchors.keys()])
      if (sought.keys.size === 0 && only !== undefined && second === undefined) {
        const { state, frames } = await backend.read(address, only - 1, only, 1, { deadline })
        const lookup = new Lookup(address.key, { state, found: [] })
        if (frames[0]) lookup.#hold(frames[0])
        return lookup
      }
      const lookup = new Lookup(address.key, await backend.head(address, [...sought.keys], { deadline }))
      if (await lookup.#readFrames(backend, address, sought, deadline)) return lookup
    }
  }

  private constructor(key: ThreadKey, { state, found }: Head) {
    this.#key = key
    this.state = state
    this.held = new Map(found)
  }

  /** The event at a position that was sought or found, as committed. `undefined` if it is damaged or beyond the head. */
  eventAt(position: number): StoredEvent | undefined {
    const frame = this.#frameHolding(position)
    const event = frame?.eventAt(position - frame.first)
    if (event)
      stamp(event.payload, this.#key, event.eventId, event.version, this.state.generation, position, event.committedAt)
    return event
  }

  /** Whether the event that an anchor stood after is gone from the history. Damage is left to whoever reads it. */
  hasLost({ cursor, fingerprint }: Anchor): boolean {
    const { generation, sequence, last } = this.state
    if (cursor.generation !== generation) return cursor.generation > generation
    if (cursor.sequenceNumber > sequence) return true
    const atHead = cursor.sequenceNumber === sequence ? last?.fingerprint : undefined
    return differ(fingerprint, atHead || fingerprintOfEvent(this.eventAt(cursor.sequenceNumber)))
  }

  /** Whether a position that was sought or found lies in a packed frame. */
  isPackedAt(position: number): boolean {
    return this.#frameHolding(position)?.isPacked === true
  }

  /** The event that holds an id which was sought. Throws if it may be a damaged one, since the id is then not free. */
  originalOf(eventId: string, keys: IdKeys): Original | undefined {
    const { own, position } = keys
    const indexedAt = this.held.get(own)
    if (indexedAt !== undefined) return this.#inFrame(eventId, indexedAt) ?? this.#unreadable(eventId, indexedAt)
    let damagedAt: number | undefined
    if (position !== undefined && position <= this.state.sequence) {
      const event = this.eventAt(position)
      if (event?.eventId === eventId) return event
      if (!event) damagedAt = position
    }
    for (const shared of sharedKeysOf(keys)) {
      const sharedAt = this.held.get(shared)
      if (sharedAt === undefined) continue
      const original = this.#inFrame(eventId, sharedAt)
      if (original) return original
      // Such a frame need not hold this id, but only one that is whole can show that it does not.
      const frame = this.#frameHolding(sharedAt)
      if (!frame || frame.byId?.size !== frame.count) damagedAt ??= sharedAt
    }
    return damagedAt === undefined ? undefined : this.#unreadable(eventId, damagedAt)
  }

  #inFrame(eventId: string, position: number): StoredEvent | undefined {
    const frame = this.#frameHolding(position)
    if (!frame) return undefined
    if (!frame.byId) {
      frame.byId = new Map()
      for (let index = 0; index < frame.count; index++) {
        const event = frame.eventAt(index)
        if (event) frame.byId.set(event.eventId, frame.first + index)
      }
    }
    const found = frame.byId.get(eventId)
    return found === undefined ? undefined : this.eventAt(found)
  }

  #hold(frame: StoredFrame): void {
    // A frame that was packed since the read before holds the frames of that read as well.
    while (this.#frames.length > 0 && this.#frames.at(-1)!.first >= frame.first) this.#frames.pop()
    this.#frames.push({
      first: frame.first,
      count: frame.count,
      eventAt: parseFrame(frame).eventAt,
      isPacked: isPacked(frame),
    })
  }

  #frameHolding(position: number): HeldFrame | undefined {
    const frame = this.#frames[indexHolding(this.#frames, position)]
    return frame && frame.first <= position && position <= lastOf(frame) ? frame : undefined
  }

  #unreadable(eventId: string, sequenceNumber: number): never {
    const cursor = { generation: this.state.generation, sequenceNumber }
    const problem = `the event with the id ${JSON.stringify(eventId)} cannot be read.`
    throw namingThread(new CorruptEventError(cursor, problem), this.#key)
  }

  /** Reads frames that lie close together in one go. Returns false if the history ended or went back meanwhile. */
  async #readFrames(backend: RetryingStore, address: Address, sought: Sought, deadline: Deadline | undefined) {
    const { generation, sequence, last } = this.state
    const all = new Set([...this.held.values(), ...sought.positions])
    for (const [position, fingerprint] of sought.anchors) {
      if (position !== sequence || fingerprint !== last?.fingerprint) all.add(position)
    }
    const wanted = [...all].filter((position) => position <= sequence).sort((a, b) => a - b)
    for (let next = 0; next < wanted.length; ) {
      const from = wanted[next]!
      const through = wanted.slice(next, next + MAX_BATCH_EVENTS).findLast((at) => at < from + MAX_BATCH_EVENTS)!
      const { state, frames } = await backend.read(address, from - 1, through, MIB, { deadline })
      if (state.generation !== generation || state.sequence < sequence) return false
      for (const frame of frames) {
        while (wanted[next]! < frame.first) next++
        if (wanted[next]! <= lastOf(frame)) this.#hold(frame)
      }
      const reached = Math.max(from, frames.length > 0 ? lastOf(frames.at(-1)!) : through)
      while (wanted[next]! <= reached) next++
    }
    return true
  }
}
