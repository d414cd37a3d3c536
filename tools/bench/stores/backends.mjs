// The servers that contenders write to. A place is one contender's own storage: a location from @journal/stores.
import { readdir, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { startBackend } from '@journal/stores'
import { startProxy } from '@journal/testkit'

const sum = (values) => values.reduce((total, value) => total + value, 0)

/** Counts a folder's files, or a database with the files beside it. */
async function bytesOnDisk({ path }) {
  const paths = (await readdir(dirname(path), { recursive: true })).map((name) => join(dirname(path), name))
  const entries = await Promise.all(paths.filter((each) => each.startsWith(path)).map((each) => stat(each)))
  return sum(entries.filter((entry) => entry.isFile()).map(({ size }) => size))
}

async function scalar(url, query) {
  const { queryOnce } = await import('../baselines/postgres.mjs')
  return Object.values((await queryOnce(url, query)).rows[0])[0]
}

/** `setUp` resolves with the server's name and version. */
const DETAILS = {
  file: { storedBytes: bytesOnDisk },
  sqlite: { storedBytes: bytesOnDisk },
  postgres: {
    setUp: async ({ url }) => `Postgres ${(await scalar(url, 'SHOW server_version')).split(' ')[0]}`,
    storedBytes: async ({ url }) =>
      Number(await scalar(url, 'SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables')),
  },
  redis: {
    async setUp(server) {
      // A rewrite that one contender set off would run during another's turn.
      await server.call('CONFIG', 'SET', 'auto-aof-rewrite-percentage', '0')
      return `Redis ${(await server.call('INFO', 'server')).match(/redis_version:(\S+)/)[1]}`
    },
    async storedBytes({ prefix }, server) {
      const keys = await server.call('KEYS', `*${prefix}*`)
      return sum(await Promise.all(keys.map((key) => server.call('MEMORY', 'USAGE', key, 'SAMPLES', 0))))
    },
  },
  s3: {
    setUp: () => 'MinIO',
    async storedBytes({ url, bucket }) {
      const { countingClient, listObjects } = await import('../baselines/s3.mjs')
      const { client } = countingClient(url)
      const objects = await listObjects(client, { Bucket: bucket }).finally(() => client.destroy())
      return sum(objects.map(({ Size }) => Size))
    },
  },
}

/** Runs `work` with a new server or folder, and removes it afterwards. */
export async function withBackend(store, work) {
  const { server, create, stop } = await startBackend(store, { ownServer: true })
  const { setUp, storedBytes } = DETAILS[store] ?? {}
  try {
    return await work({
      server: await setUp?.(server),
      url: server.url,
      createPlace: create,
      storedBytes: storedBytes && ((place) => storedBytes(place, server)),
    })
  } finally {
    await stop()
  }
}

/** `work` gets a function that gives a place as it is reached with `roundTripMs` added. */
export async function withDistance(backend, roundTripMs, work) {
  if (!roundTripMs) return work((place) => place)
  const proxy = await startProxy(backend.url)
  proxy.addLatency(roundTripMs)
  const distant = (place) => ({ ...place, url: Object.assign(new URL(place.url), { port: proxy.port }).href })
  return work(distant).finally(() => proxy.stop())
}
