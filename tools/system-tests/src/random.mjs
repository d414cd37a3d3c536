import { createHash } from 'node:crypto'

/** Returns `random(bound)`, which gives whole numbers below `bound`: the same ones for the same seed. */
export function seededRandom(seed) {
  let draws = 0
  return (bound) => createHash('sha256').update(`${seed}/${draws++}`).digest().readUInt32BE() % bound
}

/** Text that compresses badly, so that it is long on the wire and on disk too. */
export function noise(seed, length) {
  return createHash('shake256', { outputLength: length }).update(seed).digest('base64').slice(0, length)
}
