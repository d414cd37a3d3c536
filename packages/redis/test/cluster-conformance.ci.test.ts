import { startRedisCluster } from '@journal/testkit'
import { Cluster } from 'ioredis'
import { afterAll, describe } from 'vitest'
import { testConformance } from './support.js'

const servers = await startRedisCluster()
const cluster = new Cluster(servers.nodes)
afterAll(async () => {
  cluster.disconnect()
  await servers.stop()
})

describe('Cluster', () => testConformance(() => cluster))
