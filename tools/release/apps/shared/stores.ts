import { memoryStore } from '@journal/memory'
import { postgresStore } from '@journal/postgres'
import { redisStore } from '@journal/redis'
import { s3Store } from '@journal/s3'

const { env } = process

/** Those that need no disk. */
export const STORES = {
  memory: () => memoryStore(),
  postgres: () => postgresStore(env.DATABASE_URL),
  redis: () => redisStore(env.REDIS_URL, { prefix: env.REDIS_PREFIX }),
  s3: () => s3Store({ bucket: env.S3_BUCKET, client: JSON.parse(env.S3_CLIENT!) }),
}
