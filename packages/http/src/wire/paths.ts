import { InvalidArgumentError } from '@journal/core'

// URL parsers resolve `.` and `..`, percent-encoded or not, so these travel behind one more tilde.
const DOTS = /^~*\.\.?$/

export function encodeId(id: string): string {
  try {
    if (typeof id === 'string' && id !== '') return DOTS.test(id) ? `~${id}` : encodeURIComponent(id)
  } catch {}
  throw new InvalidArgumentError('A session id or thread id must be well-formed text, and not empty.')
}

export function decodeId(segment: string): string {
  try {
    const id = decodeURIComponent(segment)
    return DOTS.test(id) ? id.replace('~', '') : id
  } catch {
    throw new InvalidArgumentError('An id in the path is not valid percent-encoded UTF-8. Use encodeURIComponent.')
  }
}
