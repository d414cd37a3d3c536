import { createHash } from 'node:crypto'

export const RESERVED_ID_PREFIX = 'workflow/'

export function sha256(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex')
}

/** 128 bits that stand for the parts, and show nothing of them. */
export function fingerprint(...parts: (string | number | null)[]): string {
  return sha256(JSON.stringify(parts)).slice(0, 32)
}

/** The id of a step that may happen once. The journal's index remembers it, so the folded state need not. */
export function stepId(step: string, key: string | number): string {
  return `${RESERVED_ID_PREFIX}${step}/${key}`
}
