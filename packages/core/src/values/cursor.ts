import { InvalidArgumentError } from '../errors.js'
import type { Cursor, Envelope } from './event-types.js'
import { fingerprintOf } from './fingerprint.js'
import { copyCursor, fingerprintIn, pinned } from './pin.js'

/**
 * Gives a cursor's text form, which names a position and no history.
 * @example
 * console.log(formatCursor(await thread.head())) // 1:1
 */
export function formatCursor(cursor: Cursor): string {
  const { generation, sequenceNumber } = checkCursor(cursor, 'The cursor')
  return `${generation}:${sequenceNumber}`
}

/**
 * Turns the text form back into a cursor.
 * @throws `INVALID_ARGUMENT` if the text is not a cursor.
 * @example
 * console.log(parseCursor('3:43')) // { generation: 3, sequenceNumber: 43 }
 */
export function parseCursor(text: string): Cursor {
  const parts = typeof text === 'string' ? /^([1-9]\d{0,15}):(0|[1-9]\d{0,15})$/.exec(text) : null
  if (!parts) throw new InvalidArgumentError('A cursor must be written as generation:sequenceNumber, such as "3:43".')
  return checkCursor({ generation: Number(parts[1]), sequenceNumber: Number(parts[2]) }, 'The cursor')
}

/** The pinned cursor just after a committed event. */
export function cursorAfter(event: Omit<Envelope, 'version' | 'sessionId' | 'threadId'>): Cursor {
  return pinned(event.threadGeneration, event.threadSequenceNumber, fingerprintOf(event))
}

/** A text form that keeps the pin, such as `"3:43~1x8fk2p0q7c"`, for a cursor that is stored or sent. */
export function formatPinnedCursor(cursor: Cursor): string {
  const position = formatCursor(cursor)
  const fingerprint = fingerprintIn(cursor)
  return fingerprint === undefined ? position : `${position}~${base36(fingerprint)}`
}

/** In two parts, since the engine is several times slower with a number of over 31 bits. */
function base36(number: number): string {
  const high = Math.floor(number / 36 ** 5)
  const low = (number - high * 36 ** 5).toString(36)
  return high === 0 ? low : high.toString(36) + low.padStart(5, '0')
}

/** Takes either text form. */
export function parsePinnedCursor(text: string): Cursor {
  const [, position = text, fingerprint] = (typeof text === 'string' && /^(.{3,33})~([0-9a-z]{1,11})$/.exec(text)) || []
  const { generation, sequenceNumber } = parseCursor(position)
  return pinned(generation, sequenceNumber, fingerprint === undefined ? undefined : Number.parseInt(fingerprint, 36))
}

/** Returns a copy, so that the caller's later changes to the object have no effect. */
export function checkCursor(cursor: Cursor, name: string): Cursor {
  const { generation, sequenceNumber } = cursor ?? {}
  if (Number.isSafeInteger(generation) && generation >= 1) {
    if (Number.isSafeInteger(sequenceNumber) && sequenceNumber >= 0) return copyCursor(cursor)
  }
  throw new InvalidArgumentError(
    `${name} must be { generation, sequenceNumber }, whole numbers from 1 and from 0. Use parseCursor for "3:43".`,
  )
}
