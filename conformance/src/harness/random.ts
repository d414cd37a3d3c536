import { createHash } from 'node:crypto'

/** Like `Math.random`, but the same seed gives the same numbers. Neighbouring seeds are unrelated. */
export function seededRandom(...seed: (number | string)[]): () => number {
  let drawn = 0
  return () => createHash('sha256').update(`${seed.join()}:${drawn++}`).digest().readUInt32BE() / 2 ** 32
}
