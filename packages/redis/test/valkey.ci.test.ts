import { startRedis } from '@journal/testkit'
import { Redis } from 'ioredis5'
import { afterAll, describe } from 'vitest'
import { testConformance } from './support.js'

const server = await startRedis({ flavor: 'valkey' })
afterAll(() => server.stop())

describe('Valkey, through ioredis 5', () => testConformance(() => new Redis(server.url, { lazyConnect: true })))
