import type { SessionStore } from '../store/session-store.js'
import { requestGuard } from './request-guard.js'

const shares = new WeakMap<SessionStore, SharedStore>()

/** Opens a store once for all the journals that were given it, and closes it with the last of them. */
export class SharedStore {
  /** Present while the store is opening or open. */
  opening: Promise<void> | undefined
  readonly assertSameRequest = requestGuard()
  readonly #store: SessionStore
  #users = 0
  #closing: Promise<unknown> | undefined

  static join(store: SessionStore): SharedStore {
    const shared = shares.get(store) ?? new SharedStore(store)
    shares.set(store, shared)
    shared.#users++
    return shared
  }

  private constructor(store: SessionStore) {
    this.#store = store
  }

  /** A store that was slow to open is waited for again, never opened twice at once. */
  open(timeoutMs: number): Promise<void> {
    this.opening ??= this.#open(timeoutMs).catch((error) => {
      this.opening = undefined
      throw error
    })
    return this.opening
  }

  async leave(): Promise<void> {
    if (--this.#users > 0) return
    this.opening = undefined
    const closing = this.#store.close?.()
    this.#closing = Promise.allSettled([closing])
    await closing
  }

  async #open(timeoutMs: number): Promise<void> {
    if (this.#closing) await this.#closing
    await this.#store.open?.(timeoutMs)
  }
}
