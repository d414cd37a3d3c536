import { LimitExceededError } from '@journal/core'
import { countEvents, type Frame } from '@journal/core/store'
import { SMALL_BODY_BYTES } from './sql/tables.js'

const BIGINT_OID = 20
const TEXT_OID = 25
const ARRAY_HEADER_BYTES = 20
// Postgres drops a connection that sends a message of 1 GiB.
const MAX_ARRAY_BYTES = 900 * 1024 * 1024

/** A `text[]` in the binary format of `array_recv`. A literal would need every quote of the JSON escaped, and parsed. */
export function textArray(items: readonly (string | undefined)[]): Buffer {
  let size = ARRAY_HEADER_BYTES
  for (const item of items) size += item === undefined ? 4 : 4 + Buffer.byteLength(item)
  if (size > MAX_ARRAY_BYTES)
    throw new LimitExceededError('This store takes 900 MiB a write. Append fewer events at once.')
  const buffer = startArray(TEXT_OID, items.length, size)
  let at = ARRAY_HEADER_BYTES
  for (const item of items) {
    const length = item === undefined ? -1 : buffer.write(item, at + 4)
    at = buffer.writeInt32BE(length, at) + Math.max(length, 0)
  }
  return buffer
}

/** A `bigint[]` in the same format. */
export function numberArray(items: readonly (number | undefined)[]): Buffer {
  const buffer = startArray(BIGINT_OID, items.length, ARRAY_HEADER_BYTES + 12 * items.length)
  let at = ARRAY_HEADER_BYTES
  for (const item of items) {
    at = buffer.writeInt32BE(item === undefined ? -1 : 8, at)
    if (item !== undefined) at = buffer.writeInt32BE(item | 0, buffer.writeInt32BE(Math.floor(item / 2 ** 32), at))
  }
  return buffer.subarray(0, at)
}

function startArray(elementType: number, length: number, bytes: number): Buffer {
  const buffer = Buffer.allocUnsafe(bytes)
  let at = 0
  // Dimensions, the flag for nulls, the element type, the length and the lowest index.
  for (const field of [1, 1, elementType, length, 1]) at = buffer.writeInt32BE(field, at)
  return buffer
}

/** A small frame spends a tenth of its row on repeating its id. No frame holds a CR, so one can stand for the id. */
export function bodyOf({ text, ids: [id = ''] }: Frame): string {
  return id.length > 8 && text.length * 3 < SMALL_BODY_BYTES ? text.replace(id, '\r') : text
}

/** Rows for the table `entries`, column by column. */
export class Entries {
  /** For each row, which call of `add` made it, from 1. */
  readonly owners: number[] = []
  /** For each call of `add`, the number of events. */
  readonly added: number[] = []
  readonly #offsets: number[] = []
  readonly #counts: (number | undefined)[] = []
  readonly #ids: (string | undefined)[] = []
  readonly #bodies: (string | undefined)[] = []

  /** Positions are counted back from the last of these events, whose number only the server knows. */
  add(frames: readonly Frame[]): this {
    const total = countEvents(frames)
    const owner = this.added.push(total)
    let offset = 1 - total
    for (const frame of frames) {
      const { count, ids } = frame
      for (let index = 0; index === 0 || index < ids.length; index++) {
        this.owners.push(owner)
        this.#offsets.push(offset)
        this.#ids.push(ids[index])
        this.#counts.push(index === 0 ? count : undefined)
        this.#bodies.push(index === 0 ? bodyOf(frame) : undefined)
      }
      offset += count
    }
    return this
  }

  columns(): unknown[] {
    return [numberArray(this.#offsets), numberArray(this.#counts), textArray(this.#ids), textArray(this.#bodies)]
  }
}
