import {
  checkOptions,
  DURABLE_STORE_OPTIONS,
  type DurableStoreOptions,
  durableStore,
  type SessionStore,
  storeOpenedBy,
  type Warn,
} from '@journal/core/store'
import { CHORE_TIMEOUT_MS, soon } from './cleanup/background.js'
import { sweepData, sweepStages } from './cleanup/sweep.js'
import { bucketAt, LOCATION_OPTIONS, type S3Location } from './connection/location.js'
import { Context } from './context.js'
import { finishUpgrade } from './format/upgrade.js'
import { admitWriter, OPTIONAL_CALLS, openStore } from './open-store.js'

export interface S3StoreOptions extends S3Location, DurableStoreOptions {}

const OPTIONS = [...DURABLE_STORE_OPTIONS, ...LOCATION_OPTIONS] as const

/**
 * Gives [a store in an S3 bucket](../stores/s3.md), which any number of processes can share. A write is acknowledged
 * when S3 has acknowledged it, so `durability: 'relaxed'` changes nothing, and `'trusted'` skips the check of the
 * server. With `readOnly` it sends only GET and LIST requests.
 *
 * The package depends on one exact version of `@aws-sdk/client-s3`, which runs on Node 20. Your `S3Client` may be of
 * another version; 3.700.0 is the oldest tested. If it is too old to send the store's commands, the store makes a
 * client with its credentials, endpoint, sockets and added middleware.
 *
 * A store caches at most 32 MiB each of heads, index pages and segments fetched ahead, and 16 MiB of thread states.
 * @throws `UNSAFE_STORE` at first use, if either of two PUTs succeeds whose conditions must fail. That catches ignored
 *   headers; it cannot prove that a server's check is atomic.
 * @example
 * import { Journal, s3Store } from '@journal/s3'
 *
 * const client = { endpoint: process.env.S3_ENDPOINT, forcePathStyle: true } // on AWS: {}
 * await using journal = new Journal(s3Store({ bucket: process.env.S3_BUCKET, prefix: 'apps/chat', client }))
 * await journal.ready()
 */
export function s3Store(options: S3StoreOptions): SessionStore {
  const connect = bucketAt(checkOptions(options, OPTIONS))
  return durableStore(options, (settings) =>
    storeOpenedBy((timeoutMs) => openStore(connect(), settings, timeoutMs), OPTIONAL_CALLS),
  )
}

/**
 * Finishes an upgrade, removes all replaced, deleted and abandoned content that is still in a store, and fails if it
 * cannot. Stores do both by themselves; this also covers a writer that was killed while it raced a delete. It is safe
 * beside live writers.
 * @example
 * import { sweep } from '@journal/s3'
 *
 * const client = { endpoint: process.env.S3_ENDPOINT, forcePathStyle: true }
 * await sweep({ bucket: process.env.S3_BUCKET, prefix: 'apps/chat', client })
 */
export async function sweep(location: S3Location): Promise<void> {
  const bucket = bucketAt(checkOptions(location, LOCATION_OPTIONS))()
  const warn: Warn = ({ message, code }) => process.emitWarning(message, { code })
  const context = new Context(bucket, warn)
  try {
    await admitWriter(context, { trusted: false }, soon())
    await finishUpgrade(context)
    await sweepStages(context)
    await sweepData(context)
  } finally {
    await context.background.close(CHORE_TIMEOUT_MS)
    bucket.close()
  }
}
