import { fileRestore, sqliteRestore } from './backups.js'
import type { Failover } from './failover.js'
import { postgresFailover } from './postgres.js'
import { redisFailover, sentinelFailover } from './redis.js'
import { s3Restore } from './s3.js'

export { checkRewind } from './check-rewind.js'
export { checkUnderLoad, MISHAPS } from './under-load.js'

/** The ways in which each kind of storage goes back in time. */
export const FAILOVERS: Record<string, Record<string, () => Promise<Failover>>> = {
  file: { 'a restored backup': fileRestore },
  sqlite: { 'a restored backup': sqliteRestore },
  postgres: { 'a failover': postgresFailover },
  redis: { 'a failover': redisFailover, 'a failover by Sentinel': sentinelFailover },
  s3: { 'a restored backup': s3Restore },
}
