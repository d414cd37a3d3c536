import { StoreUnavailableError } from '@journal/core'

/** The error for the application's own code, when it gives no answer. */
export function silent(source: string): () => Error {
  return () =>
    new StoreUnavailableError(`${source} gave no answer in timeoutMs. Check it, then repeat the call.`, {
      temporary: true,
    })
}
