import { createStreamsHandler } from '@journal/durable-streams'
import { expect, test } from 'vitest'
import { callerOf, newJournal, statusesOf } from './caller.js'

test('nothing is shown or changed unless authorize gives true for that action and path', async () => {
  const journal = newJournal()
  const owner = callerOf(journal)
  await owner.put('/ann/s', 'secret')
  const asked = []
  const authorize = ({ action, path }) => (asked.push(`${action} ${path}`), path.startsWith('/bob/') || 'no')
  const { get, head, put, post, remove, fork } = callerOf(journal, { authorize })
  const tries = [get('/ann/s'), head('/ann/none'), put('/ann/new'), post('/ann/s', 'x'), remove('/ann/s')]
  expect(await statusesOf(...tries, fork('/bob/copy', '/bob/../ann/s'))).toEqual(Array(6).fill(403))
  expect(asked).toEqual([
    'read /ann/s',
    'read /ann/none',
    'create /ann/new',
    'append /ann/s',
    'delete /ann/s',
    'create /bob/copy',
    'read /ann/s',
  ])
  expect([await owner.text('/ann/s'), (await owner.get('/bob/copy')).status]).toEqual(['secret', 404])
})

test('a live reader gets nothing more once it has lost its access', async () => {
  const journal = newJournal()
  const owner = callerOf(journal)
  await owner.put('/s', 'public')
  let readsLeft = 2
  const { get } = callerOf(journal, { authorize: () => readsLeft-- > 0 })
  const poll = get('/s?offset=now&live=long-poll')
  const events = (await get('/s?offset=-1&live=sse')).text()
  await owner.post('/s', 'secret')
  expect([(await poll).status, (await events).match(/public|secret/g)]).toEqual([403, ['public']])
})

test("tenants have streams of their own, and no path names one of the application's threads", async () => {
  const journal = newJournal()
  await journal
    .namespace('ann')
    .thread({ sessionId: '/s', threadId: 'stream' })
    .append([{ type: 'NOTE' }])
  const { put, get } = callerOf(({ headers }) => headers.has('user') && journal.namespace(headers.get('user')))
  expect((await put('/s', 'x', { user: 'ann' })).status).toBe(201)
  expect(await statusesOf(get('/s', { user: 'ann' }), get('/s', { user: 'bob' }), get('/s'))).toEqual([200, 404, 403])
})

test("another site's page can neither read nor append unless its origin is allowed", async () => {
  const origin = 'https://other.example'
  const outcomeWith = async (allowOrigins, headers) => {
    const { put, post } = callerOf(newJournal(), { allowOrigins })
    await put('/s', '')
    const response = await post('/s', 'x', { origin, ...headers })
    return [response.status, response.headers.get('access-control-allow-origin')]
  }
  const crossSite = { 'sec-fetch-site': 'cross-site' }
  expect(await outcomeWith(undefined, crossSite)).toEqual([403, null])
  expect(await outcomeWith(undefined, {})).toEqual([403, null])
  expect(await outcomeWith(undefined, { origin: 'http://localhost' })).toEqual([204, null])
  expect(await outcomeWith(undefined, { 'sec-fetch-site': 'same-origin' })).toEqual([204, null])
  expect(await outcomeWith([origin], { ...crossSite, cookie: 'a=1' })).toEqual([204, origin])
  expect(await outcomeWith('*', crossSite)).toEqual([204, '*'])
  expect(await outcomeWith('*', { ...crossSite, cookie: 'a=1' })).toEqual([403, '*'])
})

test('a stream of HTML cannot run as a page, and no shared cache keeps a stream', async () => {
  const { put, get } = callerOf()
  await put('/s', '<script>1</script>', { 'content-type': 'text/html' })
  const { headers } = await get('/s')
  expect(headers.get('content-security-policy')).toContain('sandbox')
  expect(headers.get('cache-control')).toContain('no-store')
})

test('malformed requests are refused, and change nothing', async () => {
  const { call, put, post, get, fork, text } = callerOf()
  await put('/s', 'x')
  const tries = [
    put('/t', 'x', { 'content-type': 'json' }),
    put('/t', 'x', { 'stream-expires-at': '2030-01-01' }),
    put('/t', 'x', { 'stream-ttl': '9'.repeat(20) }),
    fork('/t', 'http://localhost/s'),
    post('/s', 'x', { 'stream-seq': 'x'.repeat(2000) }),
    get('/s?offset=0000000000000001_0000000000000000'),
    get('/s?offset=-1&live=yes'),
  ]
  expect(await statusesOf(...tries)).toEqual(tries.map(() => 400))
  expect([await statusesOf(call('PATCH')('/s'), get('/t')), await text('/s')]).toEqual([[405, 404], 'x'])
})

test('bad options are refused', () => {
  const make = (options) => () => createStreamsHandler(newJournal(), { authorize: () => true, ...options })
  expect(make({ authorize: undefined })).toThrow('needs authorize')
  expect(make({ longPoll: 1 })).toThrow('longPoll')
  expect(make({ longPollMs: 0 })).toThrow('longPollMs')
  expect(make({ allowOrigins: ['https://example.com/'] })).toThrow('no path')
})
