import { checkOptions } from '@journal/core/store'
import { Database } from '../connection/database.js'
import { type RedisClient, targetOf } from '../connection/target.js'
import { migrate } from '../format/migrations.js'
import { markWhole, relist, setUpShard } from '../format/set-up-scripts.js'
import type { RedisStoreOptions } from '../redis-store.js'

const TIMEOUT_MS = 60_000

/**
 * Lists again every thread that Redis still holds, after an index was lost, and resolves with their number. It scans
 * the keyspace, removes nothing, and is safe to rerun and to run beside writers. It cannot bring back the generations
 * of purged threads.
 * @example
 * import { rebuildIndex } from '@journal/redis'
 *
 * console.log(await rebuildIndex(process.env.REDIS_URL, { prefix: 'chat' }))
 */
export async function rebuildIndex(
  urlOrClient: string | RedisClient | undefined,
  options: Pick<RedisStoreOptions, 'prefix'> = {},
): Promise<number> {
  const target = targetOf(urlOrClient, options)
  checkOptions(options, ['prefix'])
  const database = await Database.connect(target(), { timeoutMs: TIMEOUT_MS, durability: 'relaxed' })
  try {
    await migrate(database, { isRebuilding: true })
    const { layout, topology } = database
    await Promise.all(layout.shards.map((shard) => setUpShard(database, shard, 'rebuild')))
    const records = layout.shards.map((shard) => layout.record(shard))
    const keyOfServer = new Map(records.map((key) => [topology.serverFor(key), key]))
    const pattern = `${layout.prefix.replace(/[*?[\]\\]/g, '\\$&')}:{*`
    const threads = new Set<string>()
    for (const anyKey of keyOfServer.values()) {
      let cursor = '0'
      do {
        const args = [cursor, 'MATCH', pattern, 'COUNT', 1000]
        const [next, keys] = await database.send<[string, string[]]>(anyKey, 'scan', args)
        const relisted = keys.map(async (key) => {
          const shard = Number.parseInt(key.slice(key.indexOf('{') + 1), 10)
          if (!key.startsWith(layout.threadsOf(shard))) return
          threads.add(key)
          await relist(database, shard, [key.slice(layout.threadsOf(shard).length)])
        })
        await Promise.all(relisted)
        cursor = next
      } while (cursor !== '0')
    }
    // Last, so that an index counts as whole only once it is.
    await Promise.all(layout.shards.map((shard) => markWhole(database, shard)))
    return threads.size
  } finally {
    database.topology.close()
  }
}
