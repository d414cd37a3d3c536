import type { RetryingStore } from '../access/retrying-store.js'
import { InvalidArgumentError } from '../errors.js'
import type { ListPage, ListRequest } from '../store/session-store.js'
import { checkInteger, checkOptions } from '../values/arguments.js'
import { parseJson } from '../values/json.js'

export type ListEntry = ListPage['entries'][number]

/** Where a listing stands after an item. */
export type ListingPlace = readonly (string | number)[]

/** Yields items in chunks, starting after a position that is as yet unchecked. `wanted` is a hint. */
export type Lister<Item> = (
  after: ListingPlace | undefined,
  wanted: number,
) => AsyncIterable<readonly { item: Item; position: ListingPlace }[]>

export interface PageOptions {
  /** Default 100, at most 1,000. */
  limit?: number | undefined
  /** The `nextToken` of the page before. */
  token?: string | undefined
}

export const MAX_PAGE = 1000

/** Threads, sessions or records. Iterate it with `for await`, collect it, or take it a page at a time. */
export class Listing<Item> implements AsyncIterable<Item> {
  readonly #kind: string
  readonly #lister: Lister<Item>

  /** @internal */
  constructor(kind: string, lister: Lister<Item>) {
    this.#kind = kind
    this.#lister = lister
  }

  async *[Symbol.asyncIterator](): AsyncIterableIterator<Item> {
    for await (const chunk of this.#lister(undefined, MAX_PAGE)) for (const { item } of chunk) yield item
  }

  /**
   * Collects every item.
   * @example
   * console.log(await journal.threads().toArray())
   */
  async toArray(): Promise<Item[]> {
    const items: Item[] = []
    for await (const chunk of this.#lister(undefined, MAX_PAGE)) for (const { item } of chunk) items.push(item)
    return items
  }

  /**
   * Gives one page. `nextToken` is absent on the last page. It is URL-safe and works in any process.
   * @throws `INVALID_ARGUMENT` if the token is another listing's.
   * @example
   * const { items, nextToken } = await journal.sessions().page({ limit: 20 })
   * if (nextToken) await journal.sessions().page({ limit: 20, token: nextToken })
   */
  async page(options: PageOptions = {}): Promise<{ items: Item[]; nextToken?: string }> {
    const { limit = 100, token } = checkOptions(options, ['limit', 'token'])
    checkInteger(limit, 'limit', 1, MAX_PAGE)
    const items: Item[] = []
    let last: ListingPlace = []
    for await (const chunk of this.#lister(token === undefined ? undefined : this.#decode(token), limit + 1)) {
      for (const { item, position } of chunk) {
        if (items.length === limit) return { items, nextToken: this.#encode(last) }
        items.push(item)
        last = position
      }
    }
    return { items }
  }

  #encode(position: ListingPlace): string {
    const bytes = new TextEncoder().encode(JSON.stringify([this.#kind, ...position]))
    return btoa(String.fromCharCode(...bytes))
      .replaceAll('+', '-')
      .replaceAll('/', '_')
      .replaceAll('=', '')
  }

  #decode(token: string): ListingPlace {
    if (typeof token !== 'string' || !/^[\w-]{0,8192}$/.test(token) || token.length % 4 === 1) throw foreignToken()
    const bytes = Uint8Array.from(atob(token.replaceAll('-', '+').replaceAll('_', '/')), (char) => char.charCodeAt(0))
    const parts = parseJson(new TextDecoder().decode(bytes))
    if (!Array.isArray(parts) || parts[0] !== this.#kind) throw foreignToken()
    if (parts.some((part) => typeof part === 'object')) throw foreignToken()
    return parts.slice(1)
  }
}

export function foreignToken(): InvalidArgumentError {
  return new InvalidArgumentError('This token does not belong to this listing. Pass the nextToken of the page before.')
}

/** Pages through a store's entries, asking for more each time in case many are being filtered out. */
export async function* entriesOf(
  backend: RetryingStore,
  first: ListRequest,
  signal?: AbortSignal,
): AsyncGenerator<readonly ListEntry[]> {
  for (let { after, limit } = first; ; limit *= 4) {
    const request = { ...first, after, limit: Math.min(limit, MAX_PAGE) }
    const { entries, next } = await backend.retry((timeoutMs) => backend.store.list(request, timeoutMs), { signal })
    yield entries
    if (!next) return
    after = next
  }
}
