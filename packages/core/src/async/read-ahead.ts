import { markHandled } from './mark-handled.js'
import { THREADS_AT_ONCE } from './several-at-once.js'

// What has waited longer is read again, so that a slow reader is not given a thread that was deleted long since.
const FRESH_MS = 1000

/** Yields each item in order with what `read` gives for it. The first values of the next few are already on their way. */
export async function* readAhead<Item, Value>(
  items: Iterable<Item> | AsyncIterable<Item>,
  read: (item: Item) => AsyncIterable<Value>,
): AsyncGenerator<[Item, AsyncIterable<Value>]> {
  const ahead: [Item, EarlyRead<Value>][] = []
  let depth = THREADS_AT_ONCE
  try {
    for await (const item of items) {
      ahead.push([item, new EarlyRead(() => read(item))])
      while (ahead.length >= depth) {
        const givenAt = performance.now()
        yield ahead.shift()!
        // No further ahead than a reader at this pace takes while it is fresh.
        depth = Math.min(THREADS_AT_ONCE, Math.ceil(FRESH_MS / 2 / (performance.now() - givenAt)))
      }
    }
    while (ahead.length > 0) yield ahead.shift()!
  } finally {
    for (const [, early] of ahead) early.end()
  }
}

class EarlyRead<Value> {
  readonly #read: () => AsyncIterable<Value>
  readonly #values: AsyncIterator<Value>
  readonly #first: Promise<IteratorResult<Value>>
  #staleAt = Infinity

  constructor(read: () => AsyncIterable<Value>) {
    this.#read = read
    this.#values = read()[Symbol.asyncIterator]()
    this.#first = markHandled(this.#values.next().finally(() => (this.#staleAt = performance.now() + FRESH_MS)))
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Value> {
    try {
      if (performance.now() > this.#staleAt) yield* this.#read()
      else for (let next = await this.#first; !next.done; next = await this.#values.next()) yield next.value
    } finally {
      this.end()
    }
  }

  end(): void {
    void markHandled(Promise.resolve(this.#values.return?.()))
  }
}
