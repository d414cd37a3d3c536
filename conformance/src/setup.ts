import type { JsonValue } from '@journal/core'
import type { Awaitable, SessionStore } from '@journal/core/store'

export interface Address {
  readonly host: string
  readonly port: number
}

/** Fresh, empty storage for one case. The last four fields are probes, without which some cases have nothing to test. */
export interface Storage {
  /**
   * Every call reaches the same data. A case has several stores open at once, and opens and closes them itself. A store
   * that lives in memory may return one object each time.
   */
  open(): Awaitable<SessionStore>
  /** Removes the data after every store was closed, also when the case failed. */
  dispose?(): unknown
  /** For the command: what the module's `open(location)` needs to reach this data from another process. */
  location?: JsonValue | undefined
  /**
   * About how many bytes the storage holds, to within 100 KiB. Free space that the backend will reuse does not count.
   * It proves that replaced, deleted, packed and purged content is removed, and so are stages that were discarded,
   * overtaken or late (rules 10, 11, 25 and 28).
   */
  storedBytes?: (() => Awaitable<number>) | undefined
  /**
   * Copies the data, and returns a function that puts the copy back. Stores are open, and idle, during both. It proves
   * that no cache, observer, cursor, lease or publisher goes on from a history that was lost (rule 24).
   */
  backup?: (() => Awaitable<() => unknown>) | undefined
  /** Where the store's server listens for TCP. `null` says that there is no server, so the cases about one do not apply. */
  address?: Address | null | undefined
  /**
   * Like `open`, with connections of its own to another address, where the suite relays to `address` on loopback. It
   * proves that a lost reply or late request is never called a certain failure, that connections are given back, that
   * `close` does not wait for a silent server, and that watchers are woken after a reconnect (rules 8, 9 and 14).
   */
  openAt?: ((address: Address) => Awaitable<SessionStore>) | undefined
}

export type Setup = () => Awaitable<Storage>

export interface ConformanceOptions {
  /** The first seed of the randomised cases. Default 1. */
  seed?: number | undefined
  /** How many consecutive seeds to try. Each adds one more copy of every randomised case. Default 1. */
  seeds?: number | undefined
  /** How long one case may take, apart from calls that the store answers. A basic case gets a fifth. Default 100,000. */
  timeoutMs?: number | undefined
}

export interface ConformanceCase {
  /** Such as `rule 7: an id that is there already returns the original`. */
  readonly name: string
  readonly rule: number
  /** Basic cases come first. Once one has failed, the other cases fail without being tried. */
  readonly isBasic: boolean
  /**
   * Rejects with a `ConformanceFailure`. If the store or its set-up lacks the optional thing that the case is about,
   * it passes, and tells `test.skip` what is missing. The contexts of `node:test` and Vitest fit.
   */
  readonly run: (test?: { skip?(reason: string): unknown }) => Promise<void>
}
