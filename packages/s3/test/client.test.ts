import { once } from 'node:events'
import { createServer } from 'node:http'
import { inspect } from 'node:util'
import { HeadBucketCommand } from '@aws-sdk/client-s3'
import { Journal, s3Store } from '@journal/s3'
import { S3Client as OldS3Client } from 'client-s3-old'
import { expect, test } from 'vitest'
import { bucket, bulky, failure, isHeadPut, KEY, note, place, SCOPE, server, texts } from './rig.ts'

const isHeadGet = ({ method, path }) => method === 'GET' && path.includes('/heads/')

test.each(['if-match', 'if-none-match'])('a server that ignores %s is refused, also when relaxed', async (header) => {
  const here = place()
  const { client, journal, thread } = here.open({ durability: 'relaxed' })
  const strip = (next) => (args) => {
    delete args.request.headers[header]
    return next(args)
  }
  client.middlewareStack.add(strip, { step: 'build' })
  const refusal = { code: 'UNSAFE_STORE', message: expect.stringMatching(new RegExp(header, 'i')) }
  await expect(journal.ready()).rejects.toMatchObject(refusal)
  await expect(thread.append([note()])).rejects.toMatchObject(refusal)
  expect(await here.keys()).toEqual(['format'])
})

test('a store opens on a server that takes one write a second to a key', async () => {
  const { always, thread } = place().open()
  let takenAt = -Infinity
  function isTooSoon({ method, path }) {
    if (method !== 'PUT' || !path.endsWith('/format')) return false
    if (performance.now() - takenAt < 1000) return true
    takenAt = performance.now()
    return false
  }
  always(isTooSoon, () => failure(429, 'TooManyRequests'))
  await thread.append([note('first')])
  expect(await texts(thread)).toEqual(['first'])
})

test('a read-only store sends nothing but GET', async () => {
  const here = place()
  const { thread, journal, requests } = here.open({ readOnly: true })
  expect(await texts(thread)).toEqual([])
  await here.open().thread.append(bulky())
  expect(await texts(thread)).toHaveLength(8)
  expect(await journal.threads({}).toArray()).toHaveLength(1)
  expect(new Set(requests.map(({ method }) => method))).toEqual(new Set(['GET']))
})

test('a 403 is never read as a missing thread', async () => {
  const { thread, always } = place().open()
  always(isHeadGet, () => failure(403, 'AccessDenied'))
  const error = { code: 'STORE_UNAVAILABLE', temporary: false, message: expect.stringContaining('s3:ListBucket') }
  await expect(thread.head()).rejects.toMatchObject(error)
})

test('a missing bucket fails with advice', async () => {
  const journal = new Journal(s3Store({ bucket: 'no-such-bucket', client: server.config }))
  await expect(journal.ready()).rejects.toThrow(/Create the bucket/)
  await journal.close()
})

test.each(['accessKeyId', 'secretAccessKey', 'sessionToken'])('a wrong %s shows in no error', async (field) => {
  const credentials = { ...server.credentials, [field]: 'wrong-and-private' }
  const { journal } = place().open({ config: { credentials } })
  const error = await journal.ready().catch((error) => error)
  expect(error).toMatchObject({ code: 'STORE_UNAVAILABLE', temporary: false })
  const shown = inspect(error, { depth: null, showHidden: true })
  for (const secret of Object.values(credentials)) expect(shown).not.toContain(secret)
})

test('a body that stops half way fails by the deadline', async () => {
  const stalling = createServer((request, response) => {
    if (request.url.includes('/heads/')) response.writeHead(200, { 'content-length': 100 }).write('journal/1')
    else response.end('journal/1\n')
  })
  await once(stalling.listen(0, '127.0.0.1'), 'listening')
  const endpoint = `http://127.0.0.1:${stalling.address().port}`
  const { store, journal } = place().open({ readOnly: true, config: { endpoint } })
  await journal.ready()
  await expect(store.head({ key: KEY, ids: [] }, 1000)).rejects.toMatchObject({ temporary: true })
  stalling.close()
})

test('misses, unchanged polls and refusals all give their socket back', async () => {
  const here = place()
  const { journal, thread } = here.open({ config: { requestHandler: { httpAgent: { maxSockets: 1 } } } })
  const rival = here.open()
  for (let round = 0; round < 5; round++) {
    await journal.thread({ sessionId: 's', threadId: `missing-${round}` }).head()
    await rival.thread.append([note()])
    await thread.append([note()])
    expect((await thread.head()).sequenceNumber).toBe(2 * round + 2)
  }
})

test('a client that was handed in stays open', async () => {
  const { journal, client } = place().open()
  let wasDestroyed = false
  client.config.requestHandler.destroy = () => (wasDestroyed = true)
  await journal.ready()
  await journal.close()
  expect(wasDestroyed).toBe(false)
  await client.send(new HeadBucketCommand({ Bucket: bucket }))
})

test('a client of an older SDK works, with its middleware', async () => {
  const here = place()
  const client = new OldS3Client(server.config)
  const seen = []
  client.middlewareStack.add((next) => (args) => (seen.push(args.request), next(args)), { step: 'build' })
  const journal = new Journal(s3Store({ ...here.location, client }))
  const thread = journal.thread(SCOPE)
  await thread.append(bulky())
  const { cursor } = await thread.append(bulky())
  await thread.replace(bulky('new'), { expected: cursor })
  expect(await texts(thread)).toEqual(Array(8).fill('new'))
  await journal.close()
  expect(await here.keys('data/')).toHaveLength(1)
  expect(seen.filter(isHeadPut)).toHaveLength(3)
  client.destroy()
})

test('the longest ids fit under the longest prefix, and no key is a directory of another', async () => {
  const here = place()
  const prefix = `${here.location.prefix}/`.padEnd(255, 'p')
  const journal = new Journal(s3Store({ ...here.location, prefix })).namespace('é'.repeat(128))
  const ids = ['a', 'a/b', '..', '//', `${'/'.repeat(255)}a`, `${'/'.repeat(255)}b`]
  for (const id of ids) await journal.thread({ sessionId: id, threadId: id }).append(bulky())
  expect((await journal.sessions({}).toArray()).map(({ sessionId }) => sessionId).sort()).toEqual(ids.toSorted())
  expect(await journal.sessions({ prefix: '/'.repeat(255) }).toArray()).toHaveLength(2)
  const keys = await here.keys()
  expect(keys.filter((key) => keys.some((other) => other.startsWith(`${key}/`)))).toEqual([])
  await journal.close()
})

test.each([
  { bucket: '' },
  { bucket: 's3://name' },
  { bucket: 'name/folder' },
  { bucket: 'name--use1-az4--x-s3' },
  { bucket: 'name--use1-az4--xa-s3' },
  { bucket: 'arn:aws:s3::123456789012:accesspoint/mfzwi23gnjvgw.mrap' },
  { readonly: true },
  { prefix: '/a' },
  { prefix: 'a//b' },
  { prefix: 'a/../b' },
  { prefix: 'a'.repeat(256) },
  { prefix: 1 },
  { client: undefined },
  { client: 'http://127.0.0.1' },
])('%j is refused at once', (options) => {
  const create = () => s3Store({ bucket, client: server.config, ...options })
  expect(create).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }))
})

test("another program's object named format is refused, and left as it is", async () => {
  const { put, get, keys, open } = place()
  await put('format', 'theirs')
  await expect(open().journal.ready()).rejects.toThrow('a prefix of its own')
  expect([await keys(), String(await get('format'))]).toEqual([['format'], 'theirs'])
})

test('a listing passes over stray objects among the heads', async () => {
  const { put, open } = place()
  const { journal, thread } = open()
  await thread.append([note()])
  for (const key of ['heads/_/.DS_Store', 'heads/_/s/.DS_Store', 'heads/_/s/t.bak']) await put(key, 'stray')
  expect(await journal.sessions().toArray()).toHaveLength(1)
  expect(await journal.threads({ sessionId: 's' }).toArray()).toHaveLength(1)
})

test('a bucket that is undefined fails at first use, by name', async () => {
  const journal = new Journal(s3Store({ bucket: undefined, client: server.config }))
  await expect(journal.ready()).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: expect.stringMatching(/^bucket .* undefined/),
  })
  await journal.close()
})

test('a missing region fails for good', async () => {
  const region = () => Promise.reject(new Error('Region is missing'))
  await expect(place().open({ config: { region } }).journal.ready()).rejects.toMatchObject({ temporary: false })
})

test('a write that is denied names the rights that a KMS key needs', async () => {
  const { thread, always } = place().open()
  always(
    ({ method }) => method === 'PUT',
    () => failure(403, 'AccessDenied'),
  )
  await expect(thread.append([note()])).rejects.toThrow('kms:GenerateDataKey')
})

test('a trusted server is not probed', async () => {
  const here = place()
  await here.open().journal.ready()
  const { journal, during } = here.open({ durability: 'trusted' })
  expect((await during(() => journal.ready())).map(({ method }) => method)).toEqual(['GET'])
})

test('an endpoint that is no URL fails for good', async () => {
  const { journal } = place().open({ config: { endpoint: '127.0.0.1:1' } })
  await expect(journal.ready()).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE', temporary: false })
})
