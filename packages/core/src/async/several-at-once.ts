/** Enough to hide most of the wait for a distant store, and few enough to leave its connections to others. */
export const THREADS_AT_ONCE = 8

/** Visits the items in order, several at a time. After a failure it starts no more, and leaves none under way. */
export async function severalAtOnce<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
  visit: (item: Item) => Promise<unknown>,
  count = THREADS_AT_ONCE,
): Promise<void> {
  // One iterator for all workers, of whichever kind the items are.
  const queue = (async function* () {
    yield* items
  })()
  let hasFailed = false
  const fail = (error: unknown) => {
    hasFailed = true
    throw error
  }
  const work = async () => {
    for await (const item of queue) if (!hasFailed) await visit(item).catch(fail)
  }
  await allOver(Array.from({ length: count }, work))
}

/** As `Promise.all`, but it waits for the others before it rejects. */
export async function allOver(promises: readonly Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(promises)
  await Promise.all(promises)
}
