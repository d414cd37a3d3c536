import {
  checkOptions,
  DURABLE_STORE_OPTIONS,
  type DurableStoreOptions,
  durableStore,
  type SessionStore,
  storeOpenedBy,
} from '@journal/core/store'
import { type RedisClient, targetOf } from './connection/target.js'
import { OPTIONAL_CALLS, openStore } from './open-store.js'

export interface RedisStoreOptions extends DurableStoreOptions {
  /**
   * Starts every key and channel, after the client's `keyPrefix` if it has one. It has 1 to 256 characters, with no
   * brace or control character. Default `'journal'`.
   */
  prefix?: string | undefined
}

/**
 * Gives [a store on Redis 7 or later, or Valkey](../stores/redis.md): one server, Sentinel or a Cluster. It takes a
 * `redis://` or `rediss://` URL, or a `Redis` or `Cluster` of ioredis 5 or 6.
 *
 * A client only lends its settings: address, credentials, TLS, Sentinels, selected database and `keyPrefix`. So it may
 * be inside `MULTI`, subscribed or blocked, and the store never closes it. The store opens one connection to each
 * primary, and one more once something observes. They neither queue nor resend commands, and while idle they do not
 * keep the process alive. One that owes a reply for half of the journal's `timeoutMs` is dropped, and the next call
 * opens another.
 *
 * `durability: 'trusted'` skips the checks of the server, and still waits for a sync where `WAITAOF` can give one.
 * `'relaxed'` skips both. With `readOnly` the server's durability is not checked.
 * @throws `UNSAFE_STORE` on any new connection to a server that could lose or evict events.
 * @example
 * import { Journal, redisStore } from '@journal/redis'
 * import { Redis } from 'ioredis'
 *
 * const redis = new Redis(process.env.REDIS_URL!, { keyPrefix: 'app:' })
 * const journal = new Journal(redisStore(redis)) // keys start with app:journal:
 * await journal.ready()
 * await journal.close()
 * redis.disconnect()
 */
export function redisStore(
  urlOrClient: string | RedisClient | undefined,
  options: RedisStoreOptions = {},
): SessionStore {
  const target = targetOf(urlOrClient, options)
  return durableStore(checkOptions(options, [...DURABLE_STORE_OPTIONS, 'prefix']), (settings) =>
    storeOpenedBy((timeoutMs) => openStore(target(), settings, timeoutMs), OPTIONAL_CALLS),
  )
}
