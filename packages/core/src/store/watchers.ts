import type { SessionStore } from './session-store.js'

type Wake = Parameters<NonNullable<SessionStore['watch']>>[1]

/** The `wake` functions that a store was given, by whatever name its notifications use for a thread. */
export class Watchers {
  readonly #byName = new Map<string, Set<Wake>>()

  /** The number of names being watched. */
  get size(): number {
    return this.#byName.size
  }

  /** Says whether anything watches this name. */
  has(name: string): boolean {
    return this.#byName.has(name)
  }

  /** Gives the names that are being watched. */
  names(): IterableIterator<string> {
    return this.#byName.keys()
  }

  /**
   * Adds a watcher, and returns the function that removes it again.
   * @example
   * const watchers = new helpers.Watchers()
   * const remove = watchers.add('s1/main', () => console.log('woken'))
   * console.log(watchers.has('s1/main'), [...watchers.names()])
   * watchers.wake('s1/main')
   * watchers.wakeAll()
   * remove()
   */
  add(name: string, wake: Wake): () => void {
    const watchers = this.#byName.get(name) ?? new Set()
    this.#byName.set(name, watchers.add(wake))
    return () => {
      if (watchers.delete(wake) && watchers.size === 0) this.#byName.delete(name)
    }
  }

  /** Wakes the watchers of one name. After the store's own append, pass the thread's new sequence number. */
  wake(name: string, appendedThrough?: number): void {
    const watchers = this.#byName.get(name)
    if (!watchers) return
    const own = appendedThrough === undefined ? undefined : { appendedThrough }
    for (const wake of watchers) wake(own)
  }

  /** Wakes every watcher, as after a reconnect. */
  wakeAll(): void {
    for (const name of this.names()) this.wake(name)
  }
}
