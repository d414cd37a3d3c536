import type {
  AnyEvent,
  BaseEvent,
  Listing,
  PageOptions,
  SessionDescriptor,
  SessionsOptions,
  ThreadDescriptor,
  ThreadsOptions,
} from '@journal/core'
import { checkOptions } from '@journal/core/layer'
import { encodeId } from '../wire/paths.js'
import { RemoteThread } from './remote-thread.js'
import { type ClientOptions, type QueryValues, Transport } from './transport.js'

export type RemoteListing<Item> = AsyncIterable<Item> & Pick<Listing<Item>, 'page' | 'toArray'>

export interface JournalClient<Event extends BaseEvent = AnyEvent> {
  thread(id: { sessionId: string; threadId: string }): RemoteThread<Event>
  session(sessionId: string): { describe(): Promise<SessionDescriptor | undefined> }
  threads(options: ThreadsOptions & { sessionId: string }): RemoteListing<ThreadDescriptor>
  sessions(options?: SessionsOptions): RemoteListing<SessionDescriptor>
}

/**
 * Reaches a journal through its handler. It holds no connection of its own, so there is nothing to close. Calls can
 * also fail with `ForbiddenError`.
 * @example
 * const signedIn = createClient({ url: 'https://example.com/api/journal', credentials: 'include' })
 */
export function createClient<Event extends BaseEvent = AnyEvent>(options: ClientOptions): JournalClient<Event> {
  const transport = new Transport(options)
  return {
    thread: (id) => new RemoteThread(transport, id?.sessionId, id?.threadId),
    session(sessionId) {
      const path = `/sessions/${encodeId(sessionId)}`
      return { describe: () => transport.find(path) }
    },
    threads(options) {
      const { sessionId, order, signal } = checkOptions(options, ['sessionId', 'order', 'signal'])
      return listing(transport, `/sessions/${encodeId(sessionId)}/threads`, { order }, signal)
    },
    sessions(options) {
      const { prefix, order, signal } = checkOptions(options, ['prefix', 'order', 'signal'])
      return listing(transport, '/sessions', { prefix, order }, signal)
    },
  }
}

function listing<Item>(
  transport: Transport,
  path: string,
  filter: QueryValues,
  signal: AbortSignal | undefined,
): RemoteListing<Item> {
  const page: Listing<Item>['page'] = async (options?: PageOptions) =>
    transport.get(path, { ...filter, ...checkOptions(options, ['limit', 'token']) }, signal)

  async function* each() {
    let token: string | undefined
    do {
      const { items, nextToken } = await page({ limit: 1000, token })
      yield* items
      token = nextToken
    } while (token)
  }

  async function toArray() {
    const items: Item[] = []
    for await (const item of each()) items.push(item)
    return items
  }

  return { page, toArray, [Symbol.asyncIterator]: each }
}
