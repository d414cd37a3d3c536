import { startRedis } from '@journal/testkit'
import { afterAll, describe, expect, test } from 'vitest'
import { note, open, ownServer, proxyTo, testConformance, texts, userOf } from './support.js'

const NO_CONFIG = '~* &* +@all -config'

describe.each(['redis8', 'valkey'])('%s without CONFIG', (flavor) => {
  test('an append, a duplicate and a read each write and then wait for a sync', async () => {
    const server = await ownServer(['--appendfsync', 'everysec'], flavor)
    const { thread } = open(await userOf(server, NO_CONFIG))
    const append = () => thread.append([note('a', 'id')])
    await thread.head()
    for (const work of [append, append, () => texts(thread)]) {
      await server.call('CONFIG', 'RESETSTAT')
      await work()
      const stats = await server.call('INFO', 'commandstats')
      const calls = (name) => Number(new RegExp(`cmdstat_${name}:calls=(\\d+)`).exec(stats)?.[1])
      expect(calls('waitaof')).toBeGreaterThan(0)
      expect(calls('unlink')).toBe(calls('waitaof'))
    }
    expect(await server.call('KEYS', '*sync')).toEqual([])
  })

  test('a server that never syncs is refused', async () => {
    const server = await ownServer(['--appendfsync', 'no'], flavor)
    const { journal } = open(await userOf(server, NO_CONFIG), {}, { timeoutMs: 5000 })
    await expect(journal.ready()).rejects.toMatchObject({ code: 'UNSAFE_STORE' })
  })

  test('a write whose sync is not confirmed is unknown', async () => {
    const server = await ownServer([], flavor)
    const { thread } = open(await userOf(server, NO_CONFIG), {}, { timeoutMs: 3000 })
    await thread.append([note('a')])
    await server.call('CONFIG', 'SET', 'appendfsync', 'no')
    await expect(thread.append([note('b')])).rejects.toMatchObject({ code: 'COMMIT_UNKNOWN' })
  })

  test('a lost confirmation does not commit twice', async () => {
    const proxy = await proxyTo(await userOf(await ownServer([], flavor), NO_CONFIG))
    const { thread } = open(proxy.url)
    await thread.append([note('a')])
    await Promise.all([proxy.dropReply('waitaof'), thread.append([note('b')])])
    expect(await texts(thread)).toEqual(['a', 'b'])
  })
})

test('Redis 7.0 without CONFIG is refused, since it has no WAITAOF', async () => {
  const { journal } = open(await userOf(await ownServer([], 'redis7'), NO_CONFIG))
  await expect(journal.ready()).rejects.toMatchObject({ code: 'UNSAFE_STORE' })
})

describe('Redis 8 with CONFIG removed', async () => {
  const server = await startRedis({ flavor: 'redis8', args: ['--rename-command', 'CONFIG', ''] })
  afterAll(() => server.stop())
  testConformance(() => server.url)
})
