import { StoreUnavailableError } from '@journal/core'
import { createHandler } from '@journal/http'
import { expect, test } from 'vitest'
import { at, EVENTS, manyNotes, notes, refusalOf, setUp } from './setup.ts'

test('descriptors and listings are those of the journal', async () => {
  const { journal, thread, client, remote } = setUp()
  expect([await remote.describe(), await client.session('s').describe()]).toEqual([undefined, undefined])
  await thread.append([{ type: 'THREAD_CREATED', metadata: { title: 'Hi' } }])
  await Promise.all(
    manyNotes(1001).map(({ n }) => journal.thread({ sessionId: 'big', threadId: `${n}` }).append(notes('a'))),
  )
  expect(await remote.describe()).toEqual(await thread.describe())
  expect(await client.session('s').describe()).toEqual(await journal.session('s').describe())
  expect(await client.sessions({ prefix: 'b' }).toArray()).toEqual(await journal.sessions({ prefix: 'b' }).toArray())
  const options = { sessionId: 'big', order: 'newest' }
  expect(await client.threads(options).toArray()).toEqual(await journal.threads(options).toArray())
  expect(await client.threads(options).page({ limit: 2 })).toEqual(await journal.threads(options).page({ limit: 2 }))
})

test('a page of history is bounded in events, and says where the read ends', async () => {
  const { thread, fetch } = setUp()
  await thread.append(manyNotes(2500))
  const page = await (await fetch(`${EVENTS}?after=1:10`)).json()
  expect([page.events.length, page.cursor, page.through]).toEqual([1000, at(1, 1010), at(1, 2500)])
})

test('a page of history is bounded in bytes', async () => {
  const { thread, fetch } = setUp()
  await thread.append(notes(...Array(50).fill('x'.repeat(200_000))))
  expect((await (await fetch(EVENTS)).text()).length).toBeLessThan(1_500_000)
})

test.for([
  `${EVENTS}?after=3`,
  `${EVENTS}?after=0:1`,
  `${EVENTS}?limit=0`,
  `${EVENTS}?limit=1001`,
  `${EVENTS}?last=-1`,
  `${EVENTS}?through=1e3`,
  '/sessions?token=nonsense',
  '/sessions/s/threads?order=oldest',
  '/sessions/%',
  '/sessions/%00',
  '/sessions/%ED%A0%80',
  `/sessions/s/threads/${'x'.repeat(257)}`,
])('%s gets 400 with a code', async (url) => {
  expect(await refusalOf(await setUp().fetch(url))).toEqual([400, 'INVALID_ARGUMENT'])
})

test('a malformed Last-Event-ID gets 400', async () => {
  const headers = { accept: 'text/event-stream', 'last-event-id': 'x' }
  expect(await refusalOf(await setUp().fetch(EVENTS, { headers }))).toEqual([400, 'INVALID_ARGUMENT'])
})

test('other paths get 404 and other methods 405', async () => {
  const { fetch } = setUp({ basePath: '/api/é/' })
  expect((await fetch('/api/é/sessions')).status).toBe(200)
  for (const url of ['/sessions', '/api/é/sessions/s/other', '/api/éx/sessions'])
    expect((await fetch(url)).status).toBe(404)
  const response = await fetch('/api/é/sessions/s/threads/t', { method: 'DELETE' })
  expect([response.status, response.headers.get('allow')]).toEqual([405, 'GET'])
})

test('a store fault gets 503, and its detail goes only to onError', async () => {
  const { store, fetch, errors } = setUp()
  store.fault = new StoreUnavailableError('/var/db/chat.db is locked', { cause: new Error('password') })
  const response = await fetch(EVENTS)
  expect(response.status).toBe(503)
  expect(await response.text()).not.toMatch(/chat\.db|password/)
  expect(errors[0].message).toContain('chat.db')
})

test.for([
  [undefined, 'authorize'],
  [{ authorize: () => true, write: true }, 'types'],
  [{ authorize: () => true, redact: ['email'] }, 'redact'],
  [{ authorize: () => true, whileStreaming: true }, 'whileStreaming'],
  [{ authorize: () => true, basePath: 'api' }, 'basePath'],
  [{ authorize: () => true, limits: { heartbeatMs: 0 } }, 'heartbeatMs'],
])('the options %j are refused at once', ([options, named]) => {
  expect(() => createHandler(setUp().journal, options)).toThrow(named)
})

test('an unknown option is refused, by the handler and by the client', () => {
  const { remote, client } = setUp()
  for (const call of [
    () => setUp({ redacts: () => ({ type: 'REDACTED' }) }),
    () => setUp({ limits: { maxEvents: 1 } }),
    () => setUp({ write: { types: [], maxBytes: 1 } }),
    () => setUp({}, {}, { header: {} }),
    () => remote.read({ limit: 1 }),
    () => remote.observe({ through: 1 }),
    () => client.sessions({ owner: 'ann' }),
  ]) {
    expect(call).toThrow('has no setting')
  }
})
