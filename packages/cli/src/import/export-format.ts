import type { AnyEvent } from '@journal/core'
import { assertUsable, type StoredFormat } from '@journal/core/store'
import { Failure } from '../failure.js'

/**
 * Format 1 is one committed event a line, and nothing else. An export in any later format starts with the line
 * `{"journalExport":{"version":2,"oldestReader":1}}`, which says whether a release that knows less may import it.
 * Format 2 holds many threads: see archive/format.ts.
 */
const KNOWN_FORMAT = 2

/** The format to read a file as, if its first value is such a header. It refuses one that this release must not import. */
export function formatIn(value: any): number | undefined {
  const { version, oldestReader = version }: Partial<StoredFormat> = value?.journalExport ?? {}
  if (version === undefined || hasEnvelope(value)) return undefined
  if (!Number.isSafeInteger(version) || !Number.isSafeInteger(oldestReader)) {
    throw new Failure('BAD_INPUT', "The export's header has a version that is text, or otherwise not a whole number.")
  }
  const format = { version, oldestReader: oldestReader!, oldestWriter: version }
  assertUsable(format, KNOWN_FORMAT, 'read', 'The export')
  return oldestReader
}

const TEXTS = ['type', 'eventId', 'version', 'sessionId', 'threadId']
const NUMBERS = ['threadGeneration', 'threadSequenceNumber', 'committedAt']

/** Whether it has every field of an envelope, whatever their values. */
export function hasEnvelope(value: any): boolean {
  return [...TEXTS, ...NUMBERS].every((field) => value?.[field] !== undefined)
}

/** An event that can go into any thread. A field that is `undefined` counts as left out. */
export function unbound(event: AnyEvent): AnyEvent {
  return { ...event, sessionId: undefined, threadId: undefined }
}

/** What keeps a value from being a committed event, if anything. */
export function flawIn(value: any): string | undefined {
  const text = TEXTS.find((field) => typeof value?.[field] !== 'string')
  if (text) return `its ${text} is not text`
  const number = NUMBERS.find((field) => !Number.isSafeInteger(value[field]) || value[field] <= 0)
  return number && `its ${number} is not a whole number from 1`
}
