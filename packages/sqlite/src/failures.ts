import { JournalError, StoreUnavailableError } from '@journal/core'
import { nothingChanged, reasonOf } from '@journal/core/store'

const WRITABLE = 'Check that this user may write to the file and its directory, and that the Database is not readonly.'
const ADVICE: Record<string, string> = {
  SQLITE_BUSY: 'Another connection kept it locked until timeoutMs. End that transaction, or raise timeoutMs.',
  SQLITE_CANTOPEN: 'Check that the path names a file that this user may open. With readOnly it must exist.',
  SQLITE_CORRUPT: 'The file is damaged. Restore a backup.',
  SQLITE_FULL: 'Free some disk space, then try again.',
  SQLITE_IOERR: 'Check the disk, its free space and any limit on file size.',
  SQLITE_NOTADB: 'Check the path: this is some other kind of file, or an encrypted one.',
  SQLITE_PERM: WRITABLE,
  SQLITE_READONLY: WRITABLE,
}

// node:sqlite gives a number: the kind in its lowest byte, and the detail above that.
const CODES: Record<number, string> = {
  3: 'SQLITE_PERM',
  5: 'SQLITE_BUSY',
  6: 'SQLITE_LOCKED',
  8: 'SQLITE_READONLY',
  10: 'SQLITE_IOERR',
  11: 'SQLITE_CORRUPT',
  13: 'SQLITE_FULL',
  14: 'SQLITE_CANTOPEN',
  15: 'SQLITE_PROTOCOL',
  26: 'SQLITE_NOTADB',
  778: 'SQLITE_IOERR_WRITE',
}

// Deno leaves the number out of errors from opening and from exec(), and keeps SQLite's own words.
const CODES_BY_TEXT: Record<string, string> = {
  'database is locked': 'SQLITE_BUSY',
  'database table is locked': 'SQLITE_LOCKED',
  'database or disk is full': 'SQLITE_FULL',
  'unable to open database file': 'SQLITE_CANTOPEN',
}

// Errors are told apart by code, since a borrowed database may come from another copy of the driver.
function codeOf(error: unknown): string {
  const { code, errcode = 0 } = (error ?? {}) as { code?: unknown; errcode?: number }
  if (code === 'ERR_SQLITE_ERROR' && errcode === 0) return CODES_BY_TEXT[reasonOf(error).split(':')[0]!] ?? code
  return CODES[errcode] ?? CODES[errcode & 0xff] ?? String(code)
}

/** `SQLITE_BUSY_RECOVERY` is a kind of `SQLITE_BUSY`. */
function kindOf(error: unknown): string {
  return codeOf(error).split('_', 2).join('_')
}

export function isCorruption(error: unknown): boolean {
  return kindOf(error instanceof JournalError ? error.cause : error) === 'SQLITE_CORRUPT'
}

export function isBusy(error: unknown): boolean {
  if (error instanceof StoreUnavailableError) return error.temporary
  return ['SQLITE_BUSY', 'SQLITE_PROTOCOL'].includes(kindOf(error)) || hasOpenIterator(error)
}

// better-sqlite3 refuses by itself, with no code.
export function hasOpenIterator(error: unknown): boolean {
  return (
    kindOf(error) === 'SQLITE_LOCKED' ||
    (error as Error | undefined)?.message === 'This database connection is busy executing a query'
  )
}

export function isFailedWrite(error: unknown): boolean {
  return ['SQLITE_FULL', 'SQLITE_IOERR_WRITE'].includes(codeOf(error))
}

/** A commit counts once its last page is in the log, so one that failed to write there did not happen. */
export function mayHaveCommitted(error: unknown): boolean {
  return !isBusy(error) && !isFailedWrite(error)
}

export function inCallersTransaction(): StoreUnavailableError {
  return nothingChanged(
    'The Database stayed inside a transaction of its owner until timeoutMs.',
    'Commit or roll back before awaiting the journal.',
    { temporary: true },
  )
}

/** An error like a driver's, for what the store has found out another way. */
export function sqliteError(code: string, message: string): Error {
  return Object.assign(new Error(message), { code })
}

export function locked(): Error {
  return sqliteError('SQLITE_BUSY', 'database is locked')
}

/** The error for a call that certainly changed nothing. */
export function refusal(cause: unknown, path: string): JournalError {
  if (cause instanceof JournalError) return cause
  const advice = hasOpenIterator(cause)
    ? 'Finish any iterate() on the Database before awaiting the journal.'
    : (ADVICE[kindOf(cause)] ?? 'Put that right, then try again.')
  return nothingChanged(`SQLite cannot use ${JSON.stringify(path)} (${reasonOf(cause)}).`, advice, {
    cause,
    temporary: isBusy(cause),
  })
}

/** Gives `fallback`'s result if `read` meets a damaged page. */
export function unlessDamaged<T>(read: () => T, fallback: () => T): T {
  try {
    return read()
  } catch (error) {
    if (isCorruption(error)) return fallback()
    throw error
  }
}
