/** The `wake` functions that a store was given, by whatever name its notifications use for a thread. */
export class Watchers {
  readonly #byName = new Map<string, Set<() => void>>()

  /** The number of names being watched. */
  get size(): number {
    return this.#byName.size
  }

  has(name: string): boolean {
    return this.#byName.has(name)
  }

  names(): IterableIterator<string> {
    return this.#byName.keys()
  }

  /** Returns the function that removes the watcher again. */
  add(name: string, wake: () => void): () => void {
    const watchers = this.#byName.get(name) ?? new Set()
    this.#byName.set(name, watchers.add(wake))
    return () => {
      if (watchers.delete(wake) && watchers.size === 0) this.#byName.delete(name)
    }
  }

  wake(name: string): void {
    const watchers = this.#byName.get(name)
    if (watchers) for (const wake of watchers) wake()
  }

  wakeAll(): void {
    for (const name of this.names()) this.wake(name)
  }
}
