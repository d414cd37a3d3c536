import { CommitUnknownError, createClient, ReadOnlyError, ThreadAppendConflictError } from '@journal/http/client'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { at, EVENTS, failureOf, ID, notes, refusalOf, setUp } from './setup.ts'

const WRITABLE = { write: { types: ['NOTE', 'THREAD_UPDATED'], maxBodyBytes: 1000 } }

test('writing is off by default', async () => {
  await expect(setUp().remote.append(notes('a'))).rejects.toBeInstanceOf(ReadOnlyError)
})

test('an append gives what was committed, and the same ids again add nothing', async () => {
  const { thread, remote } = setUp(WRITABLE)
  const first = await remote.append([{ type: 'NOTE', eventId: 'one' }, ...notes('b')], { expected: at(1, 0) })
  expect(first).toEqual({ ...(await thread.read().toArray()), duplicates: 0 })
  expect(await remote.append(first.events)).toEqual({ ...first, duplicates: 2 })
  expect(await remote.append([{ type: 'NOTE', eventId: 'one' }])).toMatchObject({ duplicates: 1 })
})

test('refusals keep their class and fields', async () => {
  const { remote } = setUp(WRITABLE, { events: { NOTE: z.object({ text: z.string() }) } })
  await remote.append([{ type: 'NOTE', text: 'a', eventId: 'one' }])
  const conflict = await failureOf(remote.append(notes('b'), { expected: at(1, 0) }))
  expect(conflict).toBeInstanceOf(ThreadAppendConflictError)
  expect(conflict).toMatchObject({ expected: at(1, 0), actual: at(1, 1) })
  await expect(remote.append(notes(7))).rejects.toMatchObject({ code: 'INVALID_EVENT', path: 'events[0].text' })
  await expect(remote.append([{ type: 'NOTE', text: 'b', eventId: 'one' }])).rejects.toMatchObject({
    code: 'EVENT_ID_CONFLICT',
    eventId: 'client:one',
  })
})

test.for([Number.NaN, new Date(0), [undefined], new Map(), 1n, () => {}].map((value) => [value]))(
  'the value %o is refused as a local thread refuses it',
  async ([value]) => {
    const { thread, remote } = setUp(WRITABLE)
    const events = [{ type: 'NOTE', 'odd key': value }]
    const { code, path, message } = await failureOf(thread.append(events))
    await expect(remote.append(events)).rejects.toMatchObject({ code, path, message })
  },
)

test.for([
  { type: 'OTHER' },
  { type: 'NOTE', serverOnly: {} },
  { type: 'NOTE', serverOnly: null },
  { type: 'THREAD_UPDATED', metadata: { serverOnly: null } },
])('a call with %j is refused whole', async (event) => {
  const { thread, post } = setUp(WRITABLE)
  expect(await refusalOf(await post({ events: [...notes('a'), event] }))).toEqual([403, 'FORBIDDEN'])
  expect(await thread.head()).toEqual(at(1, 0))
})

test("sending a server's event again tells nothing of what is hidden in it", async () => {
  const { thread, remote } = setUp(WRITABLE)
  await thread.append([
    { type: 'NOTE', eventId: 'plain' },
    { type: 'NOTE', eventId: 'hiding', serverOnly: { key: 'secret' } },
  ])
  for (const event of (await remote.read().toArray()).events) {
    expect(await remote.append([event])).toMatchObject({
      duplicates: 0,
      events: [{ eventId: `client:${event.eventId}` }],
    })
  }
})

test.for([
  'text/plain',
  'application/x-www-form-urlencoded',
  'multipart/form-data',
  'text/plain; application/json',
  '',
])('a body of the type "%s", which another site could send, is refused', async (type) => {
  const { thread, post } = setUp(WRITABLE)
  expect(await refusalOf(await post({ events: notes('a') }, type))).toEqual([400, 'INVALID_ARGUMENT'])
  expect(await thread.head()).toEqual(at(1, 0))
})

test.for(
  [null, [], { events: {} }, { events: [null] }, { events: [], expected: 3 }, { events: [], setMarks: {} }].map(
    (body) => [body],
  ),
)('the body %j gets 400', async ([body]) => expect((await setUp(WRITABLE).post(body)).status).toBe(400))

test('an endless body is refused at the limit', async () => {
  let sent = 0
  const body = new ReadableStream({
    pull(controller) {
      sent++
      controller.enqueue(Buffer.alloc(100, ' '))
    },
  })
  const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body, duplex: 'half' }
  expect(await refusalOf(await setUp(WRITABLE).fetch(EVENTS, init))).toEqual([413, 'LIMIT_EXCEEDED'])
  expect(sent).toBeLessThan(20)
})

test('a lost reply is COMMIT_UNKNOWN, whose events are safe to send again', async () => {
  const { thread, remote, fetch } = setUp(WRITABLE)
  const lossy = (url, init) => fetch(url, init).then(() => Promise.reject(new TypeError('fetch failed')))
  const error = await failureOf(createClient({ url: '', fetch: lossy }).thread(ID).append(notes('a')))
  expect(error).toBeInstanceOf(CommitUnknownError)
  expect(await remote.append(error.events)).toMatchObject({ duplicates: 1 })
  expect(await thread.head()).toEqual(at(1, 1))
})

test.for([
  { requireMarks: { owner: 'a' } },
  { setMarks: { owner: 'a' } },
  { notDeletedSince: at(1, 0) },
  { notReplacedSince: at(1, 0) },
])('the option %j, which only a local thread takes, is refused and not dropped', async (options) => {
  const { thread, remote } = setUp(WRITABLE)
  await expect(remote.append(notes('a'), options)).rejects.toThrow(Object.keys(options)[0])
  expect(await thread.head()).toEqual(at(1, 0))
})
