import { type DurableStoreOptions, durableStore, type SessionStore } from '@journal/core/store'
import { Database } from './database.js'
import { list } from './listing.js'
import { Subscriber } from './subscriber.js'
import { type RedisClient, targetOf } from './target.js'
import { Threads } from './threads.js'

export interface RedisStoreOptions extends DurableStoreOptions {
  /** Starts every key and channel, after the client's `keyPrefix` if it has one. Default `'journal'`. */
  prefix?: string | undefined
}

/**
 * A store on Redis 7 or later, or Valkey: one server, Sentinel or a Cluster. Given a client, it opens connections of
 * its own with that client's settings, so it never joins the client's transaction, blocks it or closes it.
 */
export function redisStore(urlOrClient: string | RedisClient, options: RedisStoreOptions = {}): SessionStore {
  const target = targetOf(urlOrClient, options)
  return durableStore(options, ({ relaxed, readOnly }) => {
    let database: Database
    let threads: Threads
    let subscriber: Subscriber
    let isClosed = false

    function close() {
      isClosed = true
      subscriber?.close()
      database?.topology.close()
    }

    return {
      async open(timeoutMs) {
        // A read-only store acknowledges nothing, and is the way to copy events off a server that is not safe.
        database = await Database.open(target, { timeoutMs, readOnly, isDurable: !relaxed && !readOnly })
        threads = new Threads(database)
        subscriber = new Subscriber(() => database.topology.serverFor(database.layout.index(0)).template, timeoutMs / 2)
        if (isClosed) close()
      },
      append: (request, timeoutMs) => threads.append(request, timeoutMs),
      head: (request, timeoutMs) => threads.head(request, timeoutMs),
      read: (request, timeoutMs) => threads.read(request, timeoutMs),
      stage: (request) => threads.stage(request),
      swap: (request) => threads.swap(request),
      discard: ({ key, stage }) => threads.discard(key, [stage]),
      list: (request, timeoutMs) => list(database, threads, request, timeoutMs),
      watch: (key, wake) => subscriber.watch(database.layout.thread(key), wake),
      close,
    }
  })
}
