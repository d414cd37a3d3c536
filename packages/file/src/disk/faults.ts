import { JournalError, StoreUnavailableError } from '@journal/core'

const TEMPORARY = new Set(['EAGAIN', 'EBUSY', 'EINTR', 'EMFILE', 'ENFILE', 'ENOMEM'])
const FREE_SPACE = 'Free some disk space, then try again.'
const CHECK_ACCESS = 'Check the permissions of its directory, or open it with readOnly: true.'
const ADVICE: Record<string, string> = {
  ENOSPC: FREE_SPACE,
  EDQUOT: FREE_SPACE,
  EACCES: CHECK_ACCESS,
  EPERM: CHECK_ACCESS,
  EROFS: CHECK_ACCESS,
  EMFILE: 'Raise the limit on open files, or lower maxOpenThreads.',
}

/** A fault after the point at which a write may have taken effect. Core finds out whether it did. */
export class OutcomeUnknown extends Error {
  constructor(cause: unknown) {
    super(`The disk failed in the middle of a commit: ${(cause as Error).message}`, { cause })
  }
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code
}

/** Any failed system call that is not wrapped in `OutcomeUnknown` has changed nothing. */
export function explain(error: unknown): unknown {
  const code = codeOf(error)
  if (error instanceof JournalError || !code || code.startsWith('ERR_')) return error
  const advice = ADVICE[code] ?? 'Check its directory and the disk, then try again.'
  return new StoreUnavailableError(
    `The file store failed (${(error as Error).message}). Nothing was changed. ${advice}`,
    { cause: error, temporary: TEMPORARY.has(code) },
  )
}

export function busy(what: string): StoreUnavailableError {
  return new StoreUnavailableError(`${what} Nothing was changed. Try again, or raise timeoutMs.`, { temporary: true })
}

export function unlessMissing<T>(call: () => T): T | undefined {
  try {
    return call()
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error
    return undefined
  }
}
