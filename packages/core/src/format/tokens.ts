// A token names one write, and the ids that it generates are made from it. There are two kinds.
//
//   placed    kx3fq7ab2mzt5hdw_      ids end in their sequence number: kx3fq7ab2mzt5hdw_43
//   counted   kx3fq7ab2mzt5hdw-17    ids end in their index in the frame: kx3fq7ab2mzt5hdw-17.0
//
// A writer that knows the head uses a placed token. Its ids need no index, since each says where to look. A writer that
// leaves the position to the store uses a counted token, and the index holds that token for all of the frame's ids.
// Placed ids that a replace has moved, as in a fork, are indexed by the block.
import { hashOf } from '../values/fingerprint.js'

const ALPHABET = 'abcdefghijklmnopqrstuvwxyz234567'
const RANDOM_LENGTH = 16
const COUNTED = /^([a-z2-7]{16}-\d{1,16})(\.\d+)?$/
const PLACED = /^[a-z2-7]{16}_([1-9]\d{0,14})$/
// Fewer than a frame holds, so that a block which is copied in order lies in one frame or two.
const BLOCK_IDS = 256

const pool = new Uint8Array(64 * RANDOM_LENGTH)
let drawn = pool.length
let origin: string | undefined
let issued = 0

/** 80 random bits. The clocks are mixed in, because two clones of one process draw the same bytes. */
export function randomText(): string {
  if (drawn === pool.length) {
    crypto.getRandomValues(pool)
    drawn = 0
  }
  let time = hashOf('.', Date.now() * 1000 + (Math.floor(performance.now() * 1000) % 1000))
  const letters: string[] = []
  for (let index = 0; index < RANDOM_LENGTH; index++, time = Math.floor(time / 32)) {
    letters.push(ALPHABET[(pool[drawn++]! + time) % 32]!)
  }
  return letters.join('')
}

export function newPlacedToken(): string {
  return `${randomText()}_`
}

/** One random origin for the process, then a count, which indexes keep together. */
export function newCountedToken(): string {
  return `${(origin ??= randomText())}-${++issued}`
}

/** To be called when another process turns out to issue the same counted tokens. */
export function renewOrigin(): void {
  origin = undefined
}

export function isPlaced(token: string): boolean {
  return token[RANDOM_LENGTH] === '_'
}

// Printing a new number for every event would cost as much as parsing it, so ids are joined from pieces.
const LAST_DIGITS = Array.from({ length: 1000 }, (_, number) => String(number).padStart(3, '0'))
let stem = { token: '', thousands: 0, text: '' }

export function generatedId(token: string, index: number, sequenceNumber: number): string {
  if (!isPlaced(token)) return `${token}.${index}`
  const thousands = Math.floor(sequenceNumber / 1000)
  if (thousands === 0) return token + sequenceNumber
  if (stem.thousands !== thousands || stem.token !== token) stem = { token, thousands, text: token + thousands }
  return stem.text + LAST_DIGITS[sequenceNumber % 1000]!
}

/** Where to look for an id that a caller supplied. */
export interface IdKeys {
  /** Its key in the index. */
  readonly own: string
  /**
   * Set if the id may once have been generated, and so be indexed under this token alone. Writing the id claims the
   * token too, which shuts out a late copy of the write that generated it.
   */
  readonly token: string | undefined
  /** Set if the id may once have been generated at this position, and so be in no index. */
  readonly position: number | undefined
}

export function keysOfId(id: string): IdKeys {
  if (isPlaced(id)) return { own: id, token: undefined, position: Number(PLACED.exec(id)?.[1]) || undefined }
  const match = COUNTED.exec(id)
  // No id holds a control character, so this keeps an id that looks like a token apart from that token.
  if (match && match[2] === undefined) return { own: `\u0001${id}`, token: undefined, position: undefined }
  return { own: id, token: match?.[1], position: undefined }
}

/** The keys that may stand for an id and its neighbours, each for those in one frame. */
export function sharedKeysOf({ own, token, position }: IdKeys): string[] {
  if (position === undefined) return token === undefined ? [] : [token]
  const block = `\u0001${own.slice(0, RANDOM_LENGTH + 1)}${Math.floor(position / BLOCK_IDS)}`
  return [`${block}a`, `${block}b`]
}

/** The token that generates an id, with its index if it is counted, or else how far it has moved from its position. */
export function sourceOfId(id: string, sequenceNumber: number): [token: string, index: number] | undefined {
  const { token, position } = keysOfId(id)
  if (position !== undefined) {
    return Number.isNaN(sequenceNumber) ? undefined : [id.slice(0, RANDOM_LENGTH + 1), position - sequenceNumber]
  }
  if (token === undefined) return undefined
  const index = Number(id.slice(token.length + 1))
  return Number.isSafeInteger(index) && `${token}.${index}` === id ? [token, index] : undefined
}
