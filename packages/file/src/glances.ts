import type { ThreadState } from '@journal/core/store'
import type { Disk } from './disk/disk.js'
import { type Glance, stillHolds } from './thread/glance.js'

const LONGEST_HEADER_KEPT = 1024

/** Answers the polls of observed threads with one `stat` each, however many more there are than can stay open. */
export class Glances {
  readonly #disk: Disk
  readonly #observed = new Map<string, { watchers: number; glance?: Glance | undefined }>()

  constructor(disk: Disk) {
    this.#disk = disk
  }

  /** Returns the function that ends it. */
  follow(name: string): () => void {
    const entry = this.#observed.get(name) ?? { watchers: 0 }
    this.#observed.set(name, entry)
    entry.watchers++
    return () => {
      if (--entry.watchers === 0) this.#observed.delete(name)
    }
  }

  /** The state of an observed thread that has not changed since it was last looked at. */
  stateOf(name: string): ThreadState | undefined {
    const entry = this.#observed.get(name)
    if (entry?.glance && !stillHolds(this.#disk, entry.glance)) entry.glance = undefined
    return entry?.glance?.state
  }

  keep(name: string, take: () => Glance | undefined): void {
    const entry = this.#observed.get(name)
    const glance = entry && take()
    if (glance && glance.state.header.length <= LONGEST_HEADER_KEPT) entry.glance = glance
  }
}
