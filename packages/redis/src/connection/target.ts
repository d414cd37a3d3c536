import { InvalidArgumentError } from '@journal/core'
import { type Cluster, Redis } from 'ioredis'

/** A `Redis` or `Cluster` from ioredis 5 or 6. */
export interface RedisClient {
  readonly isCluster: boolean
  readonly options: { readonly keyPrefix?: string | undefined }
  duplicate(): unknown
}

/** Where the data is. `client` only lends its settings: the store's commands never travel on it. */
export interface Target {
  readonly client: Redis | Cluster
  readonly prefix: string
}

/** Checks its arguments at once, but for a missing URL: a build may make a store where its environment is not set. */
export function targetOf(
  urlOrClient: string | RedisClient | undefined,
  options: { prefix?: string | undefined },
): () => Target {
  if (typeof options !== 'object') throw new InvalidArgumentError("Give the prefix by name, as { prefix: 'chat' }.")
  const { prefix = 'journal' } = options ?? {}
  if (urlOrClient === undefined || urlOrClient === '') return refuseMissingUrl
  const client = typeof urlOrClient === 'string' ? clientFor(urlOrClient) : urlOrClient
  if (typeof client?.duplicate !== 'function' || typeof client.isCluster !== 'boolean') {
    throw new InvalidArgumentError('redisStore takes a redis:// or rediss:// URL, or an ioredis Redis or Cluster.')
  }
  const { keyPrefix = '' } = client.options
  if (typeof prefix !== 'string' || !/^[^{}\p{Cc}\p{Cs}]{1,256}$/u.test(prefix) || /[{}]/.test(keyPrefix)) {
    throw new InvalidArgumentError(
      'prefix must be 1 to 256 characters of well-formed text with no control character. ' +
        "Neither it nor the client's keyPrefix may hold a brace, which would change the slot of a key.",
    )
  }
  return () => ({ client: client as Redis | Cluster, prefix: keyPrefix + prefix })
}

function refuseMissingUrl(): never {
  throw new InvalidArgumentError(
    'redisStore was given no URL. If it comes from a variable such as REDIS_URL, set that.',
  )
}

function clientFor(url: string): Redis {
  try {
    const { protocol, hostname, pathname, href } = new URL(url)
    if (/^rediss?:$/.test(protocol) && hostname !== '' && /^\/?\d*$/.test(pathname)) {
      // ioredis turns TLS on only for a scheme in lower case, which `href` has.
      return new Redis(href, { lazyConnect: true })
    }
  } catch {
    // The parser's error holds the URL, and so the password.
  }
  throw new InvalidArgumentError(
    'The URL must look like redis://user:password@host:6379/0, or rediss:// for TLS, with the password percent-encoded.',
  )
}
