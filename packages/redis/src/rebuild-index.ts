import { Database } from './database.js'
import { RELIST } from './lua/write-scripts.js'
import type { RedisStoreOptions } from './redis-store.js'
import { type RedisClient, targetOf } from './target.js'

const TIMEOUT_MS = 60_000

/**
 * Lists again every thread that Redis still holds, after an index was lost, and resolves with their number. It scans
 * the keyspace, removes nothing, and is safe to rerun and to run beside writers.
 */
export async function rebuildIndex(
  urlOrClient: string | RedisClient,
  options: Pick<RedisStoreOptions, 'prefix'> = {},
): Promise<number> {
  const settings = { timeoutMs: TIMEOUT_MS, isDurable: false, readOnly: true }
  const database = await Database.open(targetOf(urlOrClient, options), settings)
  try {
    const { layout, topology } = database
    const indexOfServer = new Map(layout.indexes().map((index) => [topology.serverFor(index), index]))
    const pattern = `${layout.prefix.replace(/[*?[\]\\]/g, '\\$&')}:{*`
    const threads = new Set<string>()
    for (const anyIndex of indexOfServer.values()) {
      let cursor = '0'
      do {
        const args = [cursor, 'MATCH', pattern, 'COUNT', 1000]
        const [next, keys] = await database.send<[string, string[]]>(anyIndex, 'scan', args)
        const relisted = keys.map(async (key) => {
          const shard = Number.parseInt(key.slice(key.indexOf('{') + 1), 10)
          if (!key.startsWith(layout.threadsOf(shard))) return
          threads.add(key)
          await database.run(RELIST, 2, [layout.index(shard), key])
        })
        await Promise.all(relisted)
        cursor = next
      } while (cursor !== '0')
    }
    // Last, so that an index counts as whole only once it is.
    await database.create()
    return threads.size
  } finally {
    database.topology.close()
  }
}
