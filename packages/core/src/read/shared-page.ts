import { type AnchoredPage, fingerprintOfEvent } from '../access/read-after.js'
import type { Registry } from '../events/registry.js'
import { identityIn } from '../format/frame.js'
import { unpackedSize } from '../format/packed-frame.js'
import { lastOf } from '../store/frame-range.js'
import type { Awaitable, StoredFrame } from '../store/session-store.js'
import type { Address } from '../values/address.js'
import type { Committed } from '../values/event-types.js'
import { Decoder } from './decode.js'
import { PAGE_BYTES } from './page.js'

/** The events of a journal's own commit, which readers with this registry need not decode again. */
export interface KnownEvents {
  readonly registry: Registry
  readonly events: readonly Committed[]
}

/** A page's events, up to the first that cannot be read. */
export type Decoded = Pick<KnownEvents, 'events'>

/** Events that a feed holds for its observers, decoded once for each registry that wants them. */
export class SharedPage {
  readonly first: number
  readonly last: number
  readonly size: number = 0
  /** The fingerprints of the event before the first, and of the last, where they are known. */
  readonly before: number | undefined
  readonly fingerprint: number | undefined
  readonly #frames: readonly StoredFrame[]
  readonly #known: KnownEvents | undefined
  #decoded: Map<Registry, Awaitable<Decoded>> | undefined

  /** It takes as many of the frames as fit. */
  constructor(after: number, { before, frames, state }: AnchoredPage, known?: KnownEvents) {
    let taken = 0
    while (taken < frames.length && this.size < PAGE_BYTES) this.size += unpackedSize(frames[taken++]!)
    this.#frames = taken === frames.length ? frames : frames.slice(0, taken)
    this.#known = taken === frames.length ? known : undefined
    const lastFrame = this.#frames.at(-1)!
    this.first = after + 1
    this.last = lastOf(lastFrame)
    this.before = before
    this.fingerprint =
      (this.last === state.sequence && state.last?.fingerprint) || fingerprintOfEvent(identityIn(lastFrame, this.last))
  }

  decoded(scope: Address & { registry: Registry }, generation: number): Awaitable<Decoded> {
    if (this.#known?.registry === scope.registry) return this.#known
    this.#decoded ??= new Map()
    let decoded = this.#decoded.get(scope.registry)
    if (!decoded) {
      decoded = this.#decode(new Decoder(scope, generation, this.first - 1), 0)
      this.#decoded.set(scope.registry, decoded)
    }
    return decoded
  }

  #decode(decoder: Decoder, from: number): Awaitable<Decoder> {
    for (let index = from; index < this.#frames.length && !decoder.error; index++) {
      const checking = decoder.add(this.#frames[index]!, this.last)
      if (checking) return checking.then(() => this.#decode(decoder, index + 1))
    }
    return decoder
  }
}
