// An offset is an event's position and its fingerprint. So it holds in a fork, which has the same events, and fails
// in a stream that was made anew or has lost that event.

import type { Cursor } from '@journal/core'
import { formatPinnedCursor, parsePinnedCursor } from '@journal/core/layer'
import { Refusal } from './reply.js'

const digits = (number: number) => String(number).padStart(16, '0')

export function formatOffset(cursor: Cursor): string {
  const [, fingerprint = '0'] = formatPinnedCursor(cursor).split('~')
  return `${digits(cursor.sequenceNumber)}_${digits(Number.parseInt(fingerprint, 36))}`
}

export function parseOffset(offset: string, { generation }: Cursor): Cursor {
  const [position = NaN, fingerprint = NaN] = /^\d{16}_\d{16}$/.test(offset) ? offset.split('_').map(Number) : []
  if (
    !Number.isSafeInteger(position) ||
    !Number.isSafeInteger(fingerprint) ||
    (position === 0) !== (fingerprint === 0)
  ) {
    throw new Refusal(400, 'The offset must be one that this server gave out.')
  }
  return parsePinnedCursor(`${generation}:${position}~${fingerprint.toString(36)}`)
}
