/** The items of batches, one by one. `yield*` in an async generator would spend several promises on each. */
export function flattened<Item>(batches: AsyncGenerator<readonly Item[]>): AsyncIterable<Item> {
  let batch: readonly Item[] = []
  let index = 0
  const iterator: AsyncIterator<Item> = {
    async next() {
      while (index === batch.length) {
        const step = await batches.next()
        if (step.done) return step
        batch = step.value
        index = 0
      }
      return { done: false, value: batch[index++]! }
    },
    return: async () => ({ done: true, value: await batches.return(undefined) }),
  }
  return { [Symbol.asyncIterator]: () => iterator }
}
