import { JournalError } from '@journal/core'

const CODES = [
  'FORBIDDEN',
  'WORKFLOW_NOT_FOUND',
  'PARTICIPANT_NOT_FOUND',
  'PARTICIPANT_EXISTS',
  'PARTICIPANT_ENDED',
  'STALE_FENCE',
  'PROVIDER_MISSING',
  'PROVIDER_CHANGED',
  'CAPABILITY_MISSING',
  'INVALID_CURSOR',
  'IDEMPOTENCY_CONFLICT',
  'MESSAGE_NOT_FOUND',
  'MESSAGE_NOT_PRESENTED',
  'REPLY_UNAVAILABLE',
  'CLAIM_LOST',
  'MATERIAL_NOT_FOUND',
  'MATERIAL_EXPIRED',
  'CORRUPT_MATERIAL',
  'MATERIAL_INCOMPATIBLE',
  'INVALID_RECEIPT',
  'RATE_CARD_CHANGED',
  'USAGE_UNPRICED',
  'USAGE_STALE',
] as const

export type WorkflowErrorCode = (typeof CODES)[number]

/** A step that the workflow's rules refuse. Nothing of it was committed. */
export class WorkflowError extends JournalError {
  override readonly code: WorkflowErrorCode

  constructor(code: WorkflowErrorCode, message: string) {
    super(message)
    this.code = code
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof JournalError && (CODES as readonly string[]).includes(value.code)
  }
}

/** For `.catch`: gives `undefined` for an error of these classes, and throws any other. */
export function ignoring(...classes: (abstract new (...args: any[]) => Error)[]): (error: unknown) => undefined {
  return (error) => {
    if (!classes.some((expected) => error instanceof expected)) throw error
  }
}
