import { PRIVATE_HEADERS } from '@journal/http/layer'
import { Refusal, type Reply } from './reply.js'

export type Origins = readonly string[] | '*'

export const METHODS = 'GET, HEAD, PUT, POST, DELETE, OPTIONS'

// A client chooses a stream's content type, so a stream of HTML must not run as a page of this origin.
const GUARDS = {
  ...PRIVATE_HEADERS,
  'content-security-policy': "sandbox; default-src 'none'",
  'cross-origin-resource-policy': 'same-origin',
}

const EXPOSED =
  'Stream-Next-Offset, Stream-Cursor, Stream-Up-To-Date, Stream-Closed, Stream-TTL, Stream-Expires-At, ' +
  'Stream-SSE-Data-Encoding, Producer-Epoch, Producer-Seq, Producer-Expected-Seq, Producer-Received-Seq, ETag, Location'

/** The headers of every answer. */
export function headersFor({ headers }: Request, origins: Origins): Record<string, string> {
  const origin = headers.get('origin')
  if (origin === null) return GUARDS
  const exposing = { ...GUARDS, 'access-control-expose-headers': EXPOSED, vary: 'Origin' }
  if (origins === '*') return { ...exposing, 'access-control-allow-origin': '*' }
  if (!origins.includes(origin)) return exposing
  return { ...exposing, 'access-control-allow-origin': origin, 'access-control-allow-credentials': 'true' }
}

/** It grants nothing without an allowed origin. */
export function preflight({ headers }: Request): Reply {
  const asked = headers.get('access-control-request-headers') ?? undefined
  return { status: 204, headers: { 'access-control-allow-methods': METHODS, 'access-control-allow-headers': asked } }
}

/** Any page can POST plain text with the user's cookies and no preflight. */
export function assertMayPost({ headers, url }: Request, origins: Origins): void {
  const origin = headers.get('origin')
  if (origin === null) return
  const site = headers.get('sec-fetch-site')
  const isOwn =
    site === null ? URL.canParse(origin) && new URL(origin).host === new URL(url).host : site === 'same-origin'
  if (isOwn || (origins === '*' ? !headers.has('cookie') : origins.includes(origin))) return
  throw new Refusal(403, "This origin may not append. Name it in the handler's allowOrigins.")
}
