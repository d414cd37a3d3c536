import { readdir, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { startBackend as start } from '@journal/stores'
import { s3Config, startProxy } from '@journal/testkit'
import { sum } from './timing.js'

export const DURABLE_STORES = ['file', 'sqlite', 'postgres', 'redis', 's3'] as const
export const STORES = ['memory', ...DURABLE_STORES] as const
export type StoreName = (typeof STORES)[number]
export type DurableStoreName = (typeof DURABLE_STORES)[number]

/** One side's own storage, which `openJournal` of @journal/stores opens. It has the fields that its kind needs. */
export interface Place {
  kind: StoreName
  path: string
  url: string
  prefix: string
  bucket: string
}

export type Backend = Awaited<ReturnType<typeof startBackend>>

export async function queryOnce(url: string, text: string): Promise<Record<string, string>[]> {
  const client = new (await import('pg')).default.Client(url)
  await client.connect()
  return (await client.query(text).finally(() => client.end())).rows
}

/** Counts a folder's files, or a database with the files beside it. */
async function bytesOnDisk({ path }: Place): Promise<number> {
  const paths = (await readdir(dirname(path), { recursive: true })).map((name) => join(dirname(path), name))
  const entries = await Promise.all(paths.filter((each) => each.startsWith(path)).map((each) => stat(each)))
  return sum(entries.filter((entry) => entry.isFile()).map(({ size }) => size))
}

async function bytesInBucket({ url, bucket }: Place): Promise<number> {
  const { paginateListObjectsV2, S3Client } = await import('@aws-sdk/client-s3')
  const client = new S3Client(s3Config(url))
  let bytes = 0
  for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket: bucket })) {
    bytes += sum(Contents.map(({ Size }) => Size!))
  }
  client.destroy()
  return bytes
}

/** A new server or folder, with no one's data and no checkpoint or vacuum left to do. */
export async function startBackend(store: StoreName) {
  const { server, create, stop } = await start(store, { ownServer: true })
  const proxies: { stop(): Promise<unknown> }[] = []
  let version = store === 's3' ? 'MinIO' : undefined
  if (store === 'postgres')
    version = `Postgres ${(await queryOnce(server.url, 'SHOW server_version'))[0]!.server_version!.split(' ')[0]}`
  if (store === 'redis') {
    // A rewrite that one side set off would run during another's turn.
    await server.call('CONFIG', 'SET', 'auto-aof-rewrite-percentage', '0')
    version = `Redis ${(await server.call('INFO', 'server')).match(/redis_version:(\S+)/)[1]}`
  }

  return {
    version,
    createPlace: create as () => Promise<Place>,

    /** The same place, reached through a proxy that counts round trips and can add latency. */
    async throughProxy(place: Place) {
      const proxy = await startProxy(server.url)
      proxies.push(proxy)
      return { proxy, place: { ...place, url: Object.assign(new URL(place.url), { port: proxy.port }).href } }
    },

    /** File sizes, tables with their indexes, Redis's `MEMORY USAGE`, or object sizes. */
    async storedBytes(place: Place): Promise<number> {
      if (store === 's3') return bytesInBucket(place)
      if (store === 'postgres') {
        const sizes = await queryOnce(
          place.url,
          'SELECT pg_total_relation_size(relid) AS size FROM pg_stat_user_tables',
        )
        return sum(sizes.map(({ size }) => Number(size)))
      }
      if (store !== 'redis') return bytesOnDisk(place)
      const keys: string[] = await server.call('KEYS', `*${place.prefix}*`)
      return sum(await Promise.all(keys.map((key) => server.call('MEMORY', 'USAGE', key, 'SAMPLES', 0))))
    },

    stop: (): Promise<unknown> => Promise.all(proxies.map((proxy) => proxy.stop())).then(stop),
  }
}
