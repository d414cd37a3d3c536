import { createHandler } from '@journal/http'
import { expect, test } from 'vitest'
import { EVENTS, ID, notes, refusalOf, setUp } from './setup.ts'

const ROUTES = ['/sessions', '/sessions/s', '/sessions/s/threads', '/sessions/s/threads/t', EVENTS]
const WRITE = { types: ['NOTE', 'THREAD_UPDATED'] }

test.for([false, undefined, 'yes'])(
  'a verdict of %s gives 403 on every route, without asking the store',
  async (verdict) => {
    const { store, fetch, post } = setUp({ authorize: async () => verdict, write: WRITE })
    store.fault = new Error('The store was asked.')
    const streaming = fetch(EVENTS, { headers: { accept: 'text/event-stream' } })
    for (const response of await Promise.all([
      ...ROUTES.map((url) => fetch(url)),
      streaming,
      post({ events: notes('a') }),
    ])) {
      expect(await refusalOf(response)).toEqual([403, 'FORBIDDEN'])
    }
  },
)

test('authorize is told what is asked for', async () => {
  const asked: any[] = []
  const authorize = ({ action, sessionId, threadId, events }) => asked.push([action, sessionId, threadId, events]) > 0
  const { fetch, post } = setUp({ authorize, write: WRITE })
  for (const url of ROUTES) await fetch(url)
  await post({ events: notes('a') })
  expect(asked.map((parts) => parts.filter(Boolean))).toEqual([
    ['list'],
    ['read', 's'],
    ['list', 's'],
    ['read', 's', 't'],
    ['read', 's', 't'],
    ['append', 's', 't', notes('a')],
  ])
})

test.for(['append', 'delete'])('revoked access ends a stream before the next %s shows', async (change) => {
  let isAllowed = true
  const { thread, open } = setUp({ authorize: () => isAllowed })
  await thread.append(notes('a'))
  const stream = await open()
  await stream.take(2)
  isAllowed = false
  await (change === 'append' ? thread.append(notes('b')) : thread.delete())
  expect(await stream.next()).toMatchObject({ event: 'stream-failed', data: { code: 'FORBIDDEN' } })
  expect(await stream.next()).toBeUndefined()
})

test('no route sends serverOnly', async () => {
  const { journal, thread, fetch, open } = setUp()
  const serverOnly = { key: 'secret' }
  await journal.session('s').update({ serverOnly })
  await thread.append([{ type: 'THREAD_CREATED', metadata: { title: 'Hi', serverOnly }, serverOnly }])
  const stream = await open()
  await stream.take(2)
  await thread.append([{ type: 'TEXT_MESSAGE_START', metadata: { serverOnly }, serverOnly }])
  await stream.take(1)
  const texts = [stream.text, ...(await Promise.all(ROUTES.map(async (url) => (await fetch(url)).text())))]
  expect(texts.join()).toContain('"title":"Hi"')
  expect(texts.join()).not.toMatch(/secret|serverOnly/)
})

test('redact hides more for each client, and can neither move an event nor add serverOnly', async () => {
  const redact = (event, { request }) =>
    request.headers.has('x-admin') ? event : { type: 'REDACTED', threadSequenceNumber: 9, serverOnly: 'secret' }
  const { thread, open, remote } = setUp({ redact, write: WRITE })
  const [guest, admin] = [await open(), await open('', { 'x-admin': '1' })]
  await Promise.all([guest.take(1), admin.take(1)])
  const [event] = (await thread.append(notes('a'))).events
  const { text, ...envelope } = event
  expect((await admin.next()).data).toEqual(event)
  expect((await guest.next()).data).toEqual({ ...envelope, type: 'REDACTED' })
  expect((await remote.read().toArray()).events).toEqual([{ ...envelope, type: 'REDACTED' }])
  expect((await remote.append(notes('b'))).events[0].type).toBe('REDACTED')
})

test('a redact that gives no event fails the request', async () => {
  const { thread, fetch, errors } = setUp({ redact: async (event) => event })
  await thread.append(notes('a'))
  expect(await refusalOf(await fetch(EVENTS))).toEqual([500, 'INTERNAL_ERROR'])
  expect(errors[0].message).toContain('redact')
})

test('each request sees only the namespace that was chosen for it', async () => {
  const { journal } = setUp()
  for (const tenant of ['a', 'b']) await journal.namespace(tenant).thread(ID).append(notes(tenant))
  const choose = async ({ headers }) => (headers.has('tenant') ? journal.namespace(headers.get('tenant')) : undefined)
  const handler = createHandler(choose, { authorize: () => true })
  const get = (headers) => handler(new Request(`http://localhost${EVENTS}`, { headers }))
  for (const tenant of ['a', 'b']) expect((await (await get({ tenant })).json()).events).toMatchObject(notes(tenant))
  expect(await refusalOf(await get({}))).toEqual([403, 'FORBIDDEN'])
})
