export * from '@journal/core'
export { rebuildIndex } from './rebuild-index.js'
export { type RedisStoreOptions, redisStore } from './redis-store.js'
export type { RedisClient } from './target.js'
