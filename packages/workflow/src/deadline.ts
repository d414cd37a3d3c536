import { StoreUnavailableError } from '@journal/core'

/** Stops waiting for the application's own code, which may never answer. */
export function within<Answer>(
  timeoutMs: number,
  answer: Answer | Promise<Answer>,
  late: () => Error,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(late()), timeoutMs)
    void Promise.resolve(answer)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer))
  })
}

export function silent(source: string): () => Error {
  return () =>
    new StoreUnavailableError(`${source} gave no answer in timeoutMs. Check it, then repeat the call.`, {
      temporary: true,
    })
}
