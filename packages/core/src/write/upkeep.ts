import { withTimeout } from '../async/with-timeout.js'
import { CommitUnknownError, ReadOnlyError, StoreUnavailableError } from '../errors.js'

const WAIT_MS = 2000

/**
 * For a write that a read makes on the side. A store that is full or read-only still serves reads, so this gives
 * `undefined` if the write is refused or takes long.
 */
export async function upkeep<Result>(write: Promise<Result>): Promise<Result | undefined> {
  try {
    return await withTimeout(WAIT_MS, write, () => new StoreUnavailableError('The write is still being tried.'))
  } catch (error) {
    if ([StoreUnavailableError, CommitUnknownError, ReadOnlyError].some((kind) => error instanceof kind)) return
    throw error
  }
}
