import { useRedis } from '@journal/testkit'
import { afterAll, expect, test } from 'vitest'
import { connect, KEY, openStore, threadKey } from './support.js'

const server = await useRedis()
afterAll(() => server.stop())

async function setUp() {
  const { store, prefix } = await openStore(server.url)
  const redis = connect(server.url)
  const frames = [{ count: 1, text: 'staged', ids: ['id'] }]
  const state = { generation: 2, sequence: 1, revision: 1, header: 'h', live: true, updatedAt: 1 }
  return {
    redis,
    prefix,
    stage: (stage, generation = 2) => store.stage({ key: KEY, stage, generation, after: 0, frames }, 10_000),
    swap: (stage) => store.swap({ key: KEY, condition: { generation: 1, revision: 0 }, state, stage }, 10_000),
    stageKeys: () => redis.keys(`${prefix}:{0}:stage*`),
  }
}

test('all that an abandoned stage leaves behind expires', async () => {
  const { redis, stage, stageKeys } = await setUp()
  await stage('abandoned')
  const lives = await Promise.all((await stageKeys()).map((key) => redis.ttl(key)))
  expect(lives.map((seconds) => Math.round(seconds / 3600))).toEqual([24, 24])
})

test('a swapped stage no longer expires', async () => {
  const { redis, prefix, stage, swap } = await setUp()
  await stage('one')
  await swap('one')
  expect(await redis.ttl(threadKey(prefix))).toBe(-1)
})

test('a swap removes the stages that it makes useless, and a late part brings nothing back', async () => {
  const { stage, swap, stageKeys } = await setUp()
  await Promise.all([stage('winner'), stage('loser')])
  await swap('winner')
  await Promise.all([stage('winner'), stage('loser')])
  expect(await stageKeys()).toEqual([])
})

test('a stage that expired is not swapped in', async () => {
  const { redis, prefix, stage, swap, stageKeys } = await setUp()
  await stage('one')
  await redis.del(await stageKeys())
  await expect(swap('one')).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' })
  expect(await redis.exists(threadKey(prefix))).toBe(0)
})
