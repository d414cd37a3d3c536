import { fingerprintOfEvent } from '../access/read-after.js'
import type { Registry } from '../events/registry.js'
import { identityIn } from '../format/frame.js'
import { unpackedSize } from '../format/packed-frame.js'
import { lastOf } from '../store/frame-range.js'
import type { Awaitable, StoredFrame, ThreadState } from '../store/session-store.js'
import type { Address } from '../values/address.js'
import { Decoder } from './decode.js'
import { PAGE_BYTES } from './page.js'

/** Events that a feed holds for its observers, decoded once for each registry that wants them. */
export class SharedPage {
  readonly first: number
  readonly last: number
  readonly size: number = 0
  /** The fingerprints of the event before the first, and of the last, where they are known. */
  readonly before: number | undefined
  readonly fingerprint: number | undefined
  readonly #frames: StoredFrame[] = []
  readonly #decoded = new Map<Registry, Awaitable<Decoder>>()

  /** It takes as many of the frames as fit. */
  constructor(after: number, before: number | undefined, frames: readonly StoredFrame[], state: ThreadState) {
    for (const frame of frames) {
      if (this.size >= PAGE_BYTES) break
      this.size += unpackedSize(frame)
      this.#frames.push(frame)
    }
    const lastFrame = this.#frames.at(-1)!
    this.first = after + 1
    this.last = lastOf(lastFrame)
    this.before = before
    this.fingerprint =
      (this.last === state.sequence && state.last?.fingerprint) || fingerprintOfEvent(identityIn(lastFrame, this.last))
  }

  decoded(scope: Address & { registry: Registry }, generation: number): Awaitable<Decoder> {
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
