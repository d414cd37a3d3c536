import { crc32 } from 'node:zlib'

/** Narrows the search for a repeated id at four bytes an id, where a set of the ids would take about a hundred. */
export class IdHashes {
  #hashes = new Uint32Array(1024)
  #length = 0

  add(id: string): void {
    if (this.#length === this.#hashes.length) {
      const grown = new Uint32Array(this.#length * 2)
      grown.set(this.#hashes)
      this.#hashes = grown
    }
    this.#hashes[this.#length++] = crc32(id)
  }

  /** Tells which ids share a hash with another, as every repeated one does; `undefined` if none do. */
  suspects(): ((id: string) => boolean) | undefined {
    const sorted = this.#hashes.subarray(0, this.#length).sort()
    const shared = new Set<number>()
    for (let at = 1; at < sorted.length; at++) if (sorted[at] === sorted[at - 1]) shared.add(sorted[at]!)
    return shared.size > 0 ? (id) => shared.has(crc32(id)) : undefined
  }
}
