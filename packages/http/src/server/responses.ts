import { JournalClosedError, JournalError } from '@journal/core'
import type { WireError } from '../wire/messages.js'

export const PRIVATE_HEADERS = { 'cache-control': 'no-store, no-transform', 'x-content-type-options': 'nosniff' }

/**
 * How errors are shown, by their code. Only the fields named here are sent. Where there is a `message`, it stands in for
 * one that could show storage detail.
 */
export type Exposures = Record<string, { status: number; fields?: string[]; message?: string }>

const EXPOSURES: Exposures = {
  INVALID_ARGUMENT: { status: 400 },
  INVALID_EVENT: { status: 400, fields: ['path'] },
  FORBIDDEN: { status: 403 },
  READ_ONLY: { status: 403, message: 'This server takes no writes.' },
  APPEND_CONFLICT: { status: 409, fields: ['expected', 'actual'] },
  EVENT_ID_CONFLICT: { status: 409, fields: ['eventId'] },
  CURSOR_CONFLICT: { status: 409, fields: ['cursor', 'head'] },
  JOURNAL_REPLACED: { status: 409, fields: ['cursor'] },
  THREAD_DELETED: { status: 409, fields: ['cursor'] },
  LIMIT_EXCEEDED: { status: 413 },
  UNKNOWN_EVENT: {
    status: 500,
    fields: ['cursor'],
    message: 'The server does not know this event. Update the server.',
  },
  CORRUPT_EVENT: { status: 500, fields: ['cursor'], message: 'This event is damaged. The thread needs repair.' },
  SCHEMA_MISMATCH: { status: 500, message: "The server cannot use its store. See the server's log." },
  UNSAFE_STORE: { status: 500, message: "The server refuses its store. See the server's log." },
  COMMIT_UNKNOWN: { status: 503, message: 'The write may have been committed. Send it again with the same ids.' },
  STORE_UNAVAILABLE: { status: 503, fields: ['temporary'], message: 'The store is unavailable. Try again later.' },
}

/** What a client may know of an error. `more` has the codes of another layer. */
export function expose(error: unknown, more?: Exposures): { status: number; error: WireError } {
  if (error instanceof JournalClosedError) {
    const message = 'The server is shutting down. Try again.'
    return { status: 503, error: { code: 'STORE_UNAVAILABLE', message, temporary: true } }
  }
  const exposure = error instanceof JournalError ? (more?.[error.code] ?? EXPOSURES[error.code]) : undefined
  if (!exposure) return { status: 500, error: { code: 'INTERNAL_ERROR', message: "It failed. See the server's log." } }
  const known = error as WireError
  const { status, fields = [], message = known.message } = exposure
  const shown = Object.fromEntries(fields.map((field) => [field, known[field]]))
  return { status, error: { code: known.code, message, ...shown } }
}

/** Whether it is for the operator to see, and not the client's doing or a shutdown. */
export function isServerFault(error: unknown, more?: Exposures): boolean {
  return expose(error, more).status >= 500 && !(error instanceof JournalClosedError)
}

/**
 * Gives `{ journalError: { code, message, … } }` with a fitting status, and with no storage detail.
 * @example
 * console.log((await readJson(request).then(Response.json, errorResponse)).status) // 400
 */
export function errorResponse(error: unknown): Response {
  const { status, error: journalError } = expose(error)
  return jsonResponse({ journalError }, status)
}

export function refusal(status: number, code: string, message: string, headers?: Record<string, string>): Response {
  return jsonResponse({ journalError: { code, message } }, status, headers)
}

export function jsonResponse(body: unknown, status = 200, headers?: Record<string, string>): Response {
  return new Response(JSON.stringify(body), {
    status,
    headers: { 'content-type': 'application/json', ...PRIVATE_HEADERS, ...headers },
  })
}
