import { JournalError } from '@journal/redis'
import { useRedis } from '@journal/testkit'
import { afterAll, describe, expect, test } from 'vitest'
import { closedAfterTest, DRIVERS, KEY, note, open, openStore, proxyTo, texts } from './support.js'

const server = await useRedis()
afterAll(() => server.stop())

// Left to itself, each of these clients resends a command whose reply was lost.
describe.each(DRIVERS)('with ioredis $version', ({ Redis }) => {
  async function throughProxy() {
    const proxy = await proxyTo(server.url)
    return { proxy, client: closedAfterTest(new Redis(proxy.url, { lazyConnect: true })) }
  }

  test('a write whose reply is lost is thrown as unknown, never refused, and is safe to send again', async () => {
    const { proxy, client } = await throughProxy()
    const { store } = await openStore(client)
    const write = (text, header?) => {
      const frames = [{ count: 1, text, ids: [text] }]
      return store.append({ key: KEY, condition: { generation: 1 }, frames, header, time: 1 }, 10_000)
    }
    await write('first', 'header')
    const [outcome] = await Promise.all([write('second').catch((error) => error), proxy.dropReply('second')])
    expect(outcome).toBeInstanceOf(Error)
    expect(outcome).not.toBeInstanceOf(JournalError)
    expect(await write('second')).toBeUndefined()
    expect((await store.head({ key: KEY, ids: ['second'] }, 10_000)).found).toEqual([['second', 2]])
  })

  test('an append, a replace and a delete each commit once after a lost reply', async () => {
    const { proxy, client } = await throughProxy()
    const { thread } = open(client)
    await thread.replace([note('warm')], { expected: (await thread.append([note('warm')])).cursor })
    const [{ cursor }] = await Promise.all([thread.append([note('lost')]), proxy.dropReply('lost')])
    expect(await texts(thread)).toEqual(['warm', 'lost'])
    await Promise.all([thread.replace([note('new')], { expected: cursor }), proxy.dropReply('createdAt')])
    expect(await texts(thread)).toEqual(['new'])
    await Promise.all([thread.delete(), proxy.dropReply('deleted')])
    expect(await thread.head()).toEqual({ generation: 4, sequenceNumber: 0 })
  })

  test('a write that was refused during an outage is not sent afterwards', async () => {
    const { proxy, client } = await throughProxy()
    const { thread } = open(client, {}, { timeoutMs: 2000 })
    await thread.append([note('before')])
    proxy.blackHole()
    await expect(thread.head()).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' })
    await expect(thread.append([note('during')])).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' })
    proxy.heal()
    await thread.append([note('after')])
    expect(await texts(thread)).toEqual(['before', 'after'])
  })
})
