import { waitFor } from '@journal/testkit'
import { expect, test } from 'vitest'
import { bulky, HEAD, isDataGet, isHeadPut, isList, noise, note, place, texts } from './rig.ts'

const delta = (index) => ({ type: 'NOTE', text: 'x'.repeat(index % 200 === 0 ? 4096 : 160) })
const methods = (requests) => requests.map(({ method }) => method)

test.each([
  ['generated', () => note()],
  ['supplied', (index) => ({ ...note(), eventId: `id-${index}` })],
])('a warm append with %s ids is one PUT, also once there are segments', async (_, event) => {
  const { thread, during } = place().open()
  await thread.append(bulky())
  const requests = await during(async () => {
    for (let index = 0; index < 50; index++) await thread.append([event(index)])
  })
  expect(methods(requests)).toEqual(Array(50).fill('PUT'))
})

test('a thread written singly takes fewer bytes than its events', async () => {
  const here = place()
  const { thread } = here.open()
  const event = () => note(noise(10).padEnd(160, ' and so on'))
  for (let count = 0; count < 150; count++) await thread.append([event()])
  expect((await here.get(HEAD)).length).toBeLessThan(150 * JSON.stringify(event()).length)
})

test('a cold append to a short thread is one GET and one PUT', async () => {
  const here = place()
  await here.open().thread.append([note()])
  const { journal, thread, during } = here.open()
  await journal.ready()
  expect(methods(await during(() => thread.append([note()])))).toEqual(['GET', 'PUT'])
})

test('10,000 events written singly take under 1% more requests to write, and at most 60 GETs to replay', async () => {
  const here = place()
  const writer = here.open()
  await writer.journal.ready()
  // Only the last head is ever read, so the others need not reach the server.
  let skipped = 0
  const skip = (_, request) => {
    request.body = undefined
    return { response: { statusCode: 200, headers: { etag: `"${++skipped}"` } } }
  }
  writer.always((request) => isHeadPut(request) && skipped < 9999, skip)
  const dropCondition = (next) => (args) => {
    if (skipped === 9999) delete args.request.headers['if-match']
    return next(args)
  }
  writer.client.middlewareStack.add(dropCondition, { step: 'build' })
  const writes = await writer.during(async () => {
    for (let index = 0; index < 10_000; index++) await writer.thread.append([delta(index)])
  })
  expect(writes.length).toBeLessThan(10_100)
  expect(writes.filter(isList)).toEqual([])

  const reader = here.open()
  expect(await texts(reader.thread)).toHaveLength(10_000)
  expect(methods(reader.requests).filter((method) => method === 'GET').length).toBeLessThanOrEqual(60)
})

test('a replay fetches segments before it needs them, and each only once', async () => {
  const here = place()
  const writer = here.open()
  const distinct = (_, index) => note(String(index).padEnd(190, 'x'))
  for (let batch = 0; batch < 12; batch++) await writer.thread.append(Array.from({ length: 1500 }, distinct))
  const { thread, requests } = here.open()
  const batches = thread.read()[Symbol.asyncIterator]()
  await batches.next()
  await waitFor(() => requests.filter(isDataGet).length === 12)
  for await (const batch of batches) expect(batch.events).not.toHaveLength(0)
  expect(requests.filter(isDataGet)).toHaveLength(12)
})

test('a long read does not fetch a large frame after its end', async () => {
  const here = place()
  const writer = here.open().thread
  await writer.append(Array.from({ length: 1500 }, () => note(noise(200))))
  const through = await writer.head()
  await writer.append([note(noise(5_000_000))])
  const { thread, journal, requests } = here.open()
  expect((await thread.read({ through }).toArray()).events).toHaveLength(1500)
  await journal.close()
  expect(requests.filter(isDataGet)).toHaveLength(1)
})

test('idle observers of a thread share one conditional GET a poll, with no body', async () => {
  const here = place()
  const { cursor } = await here.open().thread.append([note()])
  const { thread, requests, always } = here.open({ readOnly: true })
  const stop = new AbortController()
  let caughtUp = 0
  const observers = Array.from({ length: 20 }, async () => {
    for await (const batch of thread.observe({ after: cursor, signal: stop.signal, onCaughtUp: () => caughtUp++ })) {
      return batch
    }
  })
  await waitFor(() => caughtUp === 20)
  let [running, most] = [0, 0]
  always(
    () => true,
    (send) => ((most = Math.max(most, ++running)), send().finally(() => running--)),
  )
  const start = requests.length
  await waitFor(() => requests[start + 3]?.status)
  expect(requests.slice(start, start + 4).map(({ status }) => status)).toEqual([304, 304, 304, 304])
  expect(most).toBe(1)
  await here.open().thread.append([note()])
  expect(await Promise.all(observers)).toHaveLength(20)
})

test('a listing page costs one LIST and a small GET an entry, however many threads there are', async () => {
  const here = place()
  const writer = here.open()
  const fill = (_, index) =>
    writer.journal.thread({ sessionId: `s${index}`, threadId: 't' }).append([note(noise(20_000))])
  await Promise.all(Array.from({ length: 40 }, fill))
  const { journal, during } = here.open()
  await journal.ready()
  const page = await during(() => journal.threads({}).page({ limit: 5 }))
  expect(page).toHaveLength(7)
  expect(Math.max(...page.map(({ received }) => received))).toBeLessThanOrEqual(4096)
  expect(await during(() => journal.sessions({ prefix: 's39' }).toArray())).toHaveLength(2)
})

test('remembered heads are bounded, and a forgotten one is fetched again', async () => {
  const { journal, during } = place().open()
  const threads = Array.from({ length: 1100 }, (_, index) => journal.thread({ sessionId: 's', threadId: `t${index}` }))
  const event = note(noise(29_000))
  await threads[0].append([event])
  await Promise.all(threads.slice(1).map((thread) => thread.append([event])))
  expect(methods(await during(() => threads[0].append([note()])))).toEqual(['GET', 'PUT'])
})
