import type { Row } from './row.js'

/** A place in a transcript. */
export interface Slot {
  readonly at: number
  /** Its index in the list, which sets it. */
  position: number
  /** Gives nothing while there is nothing to show. */
  rowAt(through: number): Row | undefined
}

/** Keeps the rows of its slots, and works out again only those from the first that changed. */
export class RowList {
  #slots: Slot[] = []
  readonly #rows: Row[] = []
  /** For each slot whose row is up to date, and for the one after them, how many rows come before it. */
  readonly #starts = [0]
  #isAllFinal = true

  /** A slot that `isFinal` cannot change once another follows it. */
  add(slot: Slot, { isFinal }: { isFinal: boolean }): void {
    slot.position = this.#slots.push(slot) - 1
    this.#isAllFinal &&= isFinal
  }

  touch({ position }: Slot): void {
    if (position + 1 < this.#starts.length) this.#starts.length = position + 1
  }

  latest(): readonly Row[] {
    this.#rows.length = this.#starts.at(-1)!
    for (const slot of this.#slots.slice(this.#starts.length - 1)) {
      const row = slot.rowAt(Infinity)
      this.#starts.push(row ? this.#rows.push(row) : this.#rows.length)
    }
    return this.#rows
  }

  through(through: number): Row[] {
    const rows: Row[] = []
    for (const slot of this.#slots) {
      if (slot.at > through) break
      const row = slot.rowAt(through)
      if (row) rows.push(row)
    }
    return rows
  }

  /** Takes out the rows that are sure to stay as they are. Once there is a message, no later row is taken. */
  takeFinal(): Row[] {
    if (!this.#isAllFinal || this.#slots.length === 0) return []
    const rows = this.latest().slice(0, -1)
    this.#slots = this.#slots.slice(-1)
    this.#slots[0]!.position = 0
    this.#starts.length = 1
    return rows
  }
}
