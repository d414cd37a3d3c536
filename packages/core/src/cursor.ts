import { InvalidArgumentError } from './errors.js'

/** A position in a thread: after event `sequenceNumber` of one generation. */
export interface Cursor {
  readonly generation: number
  readonly sequenceNumber: number
}

/** Gives the text form, such as `"3:43"`. */
export function formatCursor(cursor: Cursor): string {
  const { generation, sequenceNumber } = checkCursor(cursor, 'The cursor')
  return `${generation}:${sequenceNumber}`
}

export function parseCursor(text: string): Cursor {
  const parts = typeof text === 'string' ? /^([1-9]\d{0,15}):(0|[1-9]\d{0,15})$/.exec(text) : null
  if (!parts) throw new InvalidArgumentError('A cursor must be written as generation:sequenceNumber, such as "3:43".')
  return checkCursor({ generation: Number(parts[1]), sequenceNumber: Number(parts[2]) }, 'The cursor')
}

/** Returns a copy, so that the caller's later changes to the object have no effect. */
export function checkCursor(cursor: Cursor, name: string): Cursor {
  const { generation, sequenceNumber } = cursor ?? {}
  if (Number.isSafeInteger(generation) && generation >= 1) {
    if (Number.isSafeInteger(sequenceNumber) && sequenceNumber >= 0) return { generation, sequenceNumber }
  }
  throw new InvalidArgumentError(
    `${name} must be { generation, sequenceNumber }, whole numbers from 1 and from 0. Use parseCursor for "3:43".`,
  )
}
