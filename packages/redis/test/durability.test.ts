import { expect, test } from 'vitest'
import { note, open, ownServer, texts, userOf } from './support.js'

test.each([
  ['appendonly', 'no'],
  ['appendfsync', 'everysec'],
  ['appendfsync', 'no'],
  ['no-appendfsync-on-rewrite', 'yes'],
  ['maxmemory-policy', 'allkeys-lru'],
])('a server with %s %s is refused untouched, and works when relaxed', async (setting, value) => {
  const server = await ownServer([`--${setting}`, value])
  await expect(open(server.url).thread.append([note('a')])).rejects.toMatchObject({
    code: 'UNSAFE_STORE',
    message: expect.stringMatching(new RegExp(`${setting}.*durability: 'relaxed'`)),
  })
  expect(await server.call('DBSIZE')).toBe(0)
  const { thread, prefix } = open(server.url, { durability: 'relaxed' })
  await thread.append([note('a')])
  expect(await texts(open(server.url, { prefix, readOnly: true }).thread)).toEqual(['a'])
})

test('a policy that evicts only keys with an expiry is accepted', async () => {
  const { thread } = open((await ownServer(['--maxmemory-policy', 'volatile-lru'])).url)
  await thread.append([note('a')])
  expect(await texts(thread)).toEqual(['a'])
})

test('eviction is seen without CONFIG', async () => {
  const server = await ownServer(['--maxmemory-policy', 'allkeys-lfu', '--rename-command', 'CONFIG', ''])
  await expect(open(server.url).journal.ready()).rejects.toThrow('maxmemory-policy is allkeys-lfu')
})

test('a server that allows neither CONFIG nor WAITAOF is refused', async () => {
  const url = await userOf(await ownServer(), '~* &* +@all -config -@connection')
  await expect(open(url).journal.ready()).rejects.toMatchObject({
    code: 'UNSAFE_STORE',
    message: expect.stringContaining('CONFIG GET'),
  })
})

test('settings are checked again on each new connection', async () => {
  const server = await ownServer()
  const { thread } = open(server.url)
  await thread.append([note('a')])
  await server.call('CONFIG', 'SET', 'appendfsync', 'everysec')
  await server.call('CLIENT', 'KILL', 'TYPE', 'normal')
  await expect(thread.head()).rejects.toMatchObject({ code: 'UNSAFE_STORE' })
  await server.call('CONFIG', 'SET', 'appendfsync', 'always')
  expect(await texts(thread)).toEqual(['a'])
})

test('a replica is refused, and an append waits for a demoted server to be promoted again', async () => {
  const [server, primary] = await Promise.all([ownServer(), ownServer()])
  await primary.kill()
  const { thread, prefix } = open(server.url)
  await thread.append([note('a')])
  await server.call('REPLICAOF', primary.host, primary.port)
  const appended = thread.append([note('b')])
  await expect(open(server.url, { prefix, readOnly: true }).journal.ready()).rejects.toThrow('is a replica')
  await server.call('REPLICAOF', 'NO', 'ONE')
  await appended
  expect(await texts(thread)).toEqual(['a', 'b'])
})

test('a read-only store works with read-only rights, and sees a store that is set up later', async () => {
  const server = await ownServer()
  const url = await userOf(server, '%R~* &* +@read +info +ping +evalsha_ro +eval_ro +subscribe +unsubscribe')
  const { journal, thread, prefix } = open(url, { readOnly: true })
  expect([await texts(thread), await thread.describe(), await journal.sessions().toArray()]).toEqual([
    [],
    undefined,
    [],
  ])
  expect(await server.call('DBSIZE')).toBe(0)
  await open(server.url, { prefix }).thread.append([note('a')])
  expect(await texts(thread)).toEqual(['a'])
  expect(await journal.sessions().toArray()).toHaveLength(1)
})
