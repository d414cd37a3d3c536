import { reasonOf } from '../async/warnings.js'
import { StoreUnavailableError } from '../errors.js'

/** Carries a driver's error, as `cause`, past a store's own mapping of errors: the write may have committed. */
export class OutcomeUnknownError extends Error {
  constructor(cause: unknown) {
    super(reasonOf(cause), { cause })
  }
}

/**
 * The error for a call that certainly changed nothing. `problem` and `advice` are whole sentences.
 * @example
 * const error = helpers.nothingChanged('The database is busy.', 'Try again.', { temporary: true })
 * console.log(error.code) // STORE_UNAVAILABLE
 */
export function nothingChanged(
  problem: string,
  advice: string,
  options?: ErrorOptions & { temporary?: boolean },
): StoreUnavailableError {
  return new StoreUnavailableError(`${problem} Nothing was changed. ${advice}`, options)
}

/**
 * The error for a swap whose stage is incomplete.
 * @example
 * console.log(helpers.stageGone().message) // The staged events are gone. Nothing was changed. Replace again.
 */
export function stageGone(): StoreUnavailableError {
  return nothingChanged('The staged events are gone.', 'Replace again.')
}
