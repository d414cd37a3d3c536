import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { startProxy, usePostgres, useRedis, waitFor } from '@journal/testkit'
import { Redis } from 'ioredis'
import pg from 'pg'
import { afterAll, expect, onTestFinished, test } from 'vitest'

const server = await useRedis()
const direct = new Redis(server.url)
afterAll(async () => {
  direct.disconnect()
  await server.stop()
})

async function proxied() {
  const proxy = await startProxy(server.url)
  const client = new Redis(proxy.url, { retryStrategy: null }).on('error', () => {})
  onTestFinished(() => proxy.stop())
  await client.ping()
  return { proxy, client, key: randomUUID() }
}

test('a dropped reply leaves the request done and the client in doubt', async () => {
  const { proxy, client, key } = await proxied()
  const dropped = proxy.dropReply(key)
  await expect(client.incr(key)).rejects.toThrow('closed')
  await dropped
  expect(await direct.get(key)).toBe('1')
})

test('a held request reaches the server only when delivered', async () => {
  const { proxy, client, key } = await proxied()
  const held = proxy.holdRequest(key)
  await expect(client.incr(key)).rejects.toThrow('closed')
  expect(await direct.get(key)).toBe(null)
  await (await held).deliver()
  expect(await direct.get(key)).toBe('1')
})

test('a reply can be cut part way', async () => {
  const { proxy, client } = await proxied()
  const cut = proxy.cutReply(1000)
  expect(await client.echo('short')).toBe('short')
  await expect(client.echo('x'.repeat(2000))).rejects.toThrow('closed')
  await cut
})

test('a black hole passes nothing on', async () => {
  const { proxy, client, key } = await proxied()
  proxy.blackHole()
  const outcome = client.incr(key).catch(() => 'cut')
  expect(await Promise.race([outcome, sleep(200, 'silent')])).toBe('silent')
  proxy.heal()
  expect([await outcome, await direct.get(key)]).toEqual(['cut', null])
})

test('round trips are counted, and delayed by the latency', async () => {
  const { proxy, client } = await proxied()
  proxy.resetCounts()
  proxy.addLatency(100)
  const began = performance.now()
  await client.ping()
  await client.ping()
  expect(performance.now() - began).toBeGreaterThan(180)
  expect(proxy.counts.roundTrips).toBe(2)
})

test('Redis messages are dropped while replies pass', async () => {
  const { proxy, client, key } = await proxied()
  const heard = []
  await client.on('message', (_, message) => heard.push(message)).subscribe(key)
  proxy.dropNotifications()
  await direct.publish(key, 'lost')
  await waitFor(() => proxy.counts.droppedNotifications === 1)
  proxy.heal()
  await direct.publish(key, 'heard')
  await client.ping()
  expect(heard).toEqual(['heard'])
})

test('Postgres notifications are dropped while replies pass', async () => {
  const postgres = await usePostgres()
  onTestFinished(() => postgres.stop())
  const proxy = await startProxy(postgres.url)
  const client = new pg.Client(proxy.url)
  const heard = []
  await client.on('notification', ({ payload }) => heard.push(payload)).connect()
  await client.query('listen news')
  await client.query("notify news, 'heard'")
  proxy.dropNotifications()
  await client.query("notify news, 'lost'")
  await client.end()
  await proxy.stop()
  expect([heard, proxy.counts.droppedNotifications]).toEqual([['heard'], 1])
})
