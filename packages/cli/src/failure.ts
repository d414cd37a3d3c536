import { JournalError } from '@journal/core'

export const EXIT = { OK: 0, PROBLEMS: 1, USAGE: 2, BAD_INPUT: 2, NOT_FOUND: 3, FAILED: 4 } as const

/** An error of the command's own. */
export class Failure extends Error {
  readonly code: Exclude<keyof typeof EXIT, 'OK'>

  constructor(code: Failure['code'], message: string) {
    super(message)
    this.code = code
  }
}

const EXIT_OF_JOURNAL_ERROR: Record<string, number> = {
  CORRUPT_EVENT: EXIT.PROBLEMS,
  INVALID_ARGUMENT: EXIT.USAGE,
  CURSOR_CONFLICT: EXIT.USAGE,
  THREAD_DELETED: EXIT.NOT_FOUND,
}

export function explain(error: unknown): { code: string; message: string; exitCode: number } {
  const message = withoutPasswords(error instanceof Error ? error.message : String(error))
  if (error instanceof Failure) return { code: error.code, message, exitCode: EXIT[error.code] }
  const code = error instanceof JournalError ? error.code : 'FAILED'
  return { code, message, exitCode: EXIT_OF_JOURNAL_ERROR[code] ?? EXIT.FAILED }
}

/** A host that ends in a port or a colon is not a user, whatever `@` the message has later. */
const USER_AND_PASSWORD = /(:\/+[^:/[\s]*:)(?!\s|\d+(?:\/[^\s@]*)?(?::?\s|$)).*@/g

/** A URL that was typed in the wrong place comes back in a message as a name or a path. */
function withoutPasswords(message: string): string {
  return message.replace(USER_AND_PASSWORD, '$1***@').replace(/(password=)[^&\s]*/gi, '$1***')
}

export function hasCode(error: unknown, ...codes: string[]): error is JournalError {
  return error instanceof JournalError && codes.includes(error.code)
}
