import { inspect } from 'node:util'
import { gzipSync } from 'node:zlib'
import { bundle } from '@journal/browser'
import { StoreUnavailableError, ThreadDeletedError, ThreadJournalReplacedError } from '@journal/core'
import { createClient, ForbiddenError } from '@journal/http/client'
import * as fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { at, failureOf, ID, manyNotes, notes, setUp } from './setup.ts'

const outcomeOf = (promise) => promise.catch((error) => ({ ...error, class: error.constructor }))

async function batchesOf(history) {
  const batches: any[] = []
  for await (const batch of history) batches.push(batch)
  return batches
}

test('any read gives what the local thread gives, or fails as it does', async () => {
  const { thread, remote } = setUp()
  await thread.append(notes('a'))
  await thread.delete()
  await thread.replace(manyNotes(12), { expected: at(2, 0) })
  const cursor = fc.record({ generation: fc.constantFrom(3, 3, 3, 3, 1, 2, 4), sequenceNumber: fc.nat(14) })
  const fields = { after: cursor, through: fc.oneof(fc.nat(14), cursor), last: fc.nat(14), batchSize: fc.nat(5) }
  const property = fc.asyncProperty(fc.record(fields, { requiredKeys: [] }), async (options) => {
    expect(await outcomeOf(remote.read(options).toArray())).toEqual(await outcomeOf(thread.read(options).toArray()))
    expect(await outcomeOf(batchesOf(remote.read(options)))).toEqual(await outcomeOf(batchesOf(thread.read(options))))
  })
  await fc.assert(property, { seed: 7, numRuns: 300 })
  expect(await remote.head()).toEqual(at(3, 12))
})

test('a read ends at the head that it saw first, and never mixes generations', async () => {
  const { thread, remote } = setUp()
  await thread.append(notes('a', 'b'))
  const [growing, replaced] = [0, 1].map(() => remote.read({ batchSize: 1 })[Symbol.asyncIterator]())
  await Promise.all([growing.next(), replaced.next()])
  await thread.append(notes('c'))
  expect([(await growing.next()).value.cursor, (await growing.next()).done]).toEqual([at(1, 2), true])
  await thread.replace(notes('x', 'y'), { expected: at(1, 3) })
  await expect(replaced.next()).rejects.toBeInstanceOf(ThreadJournalReplacedError)
})

test('a later page of a read asks for its events and for the end side by side', async () => {
  const { thread, remote, inner } = setUp()
  await thread.append(manyNotes(3))
  const pages = remote.read({ batchSize: 1 })[Symbol.asyncIterator]()
  await pages.next()
  const [reads, heads] = [vi.spyOn(inner, 'read'), vi.spyOn(inner, 'head')]
  heads.mockImplementationOnce(async (request) => {
    await vi.waitFor(() => expect(reads).toHaveBeenCalled())
    return inner.head(request)
  })
  expect((await pages.next()).value.events).toMatchObject([{ n: 1 }])
  expect(reads).toHaveBeenCalledOnce()
})

test('observe gives batches that catch up, one signal, and then live batches', async () => {
  const { thread, remote } = setUp()
  const { events } = await thread.append(notes('a', 'b', 'c'))
  const seen: any[] = []
  function onCaughtUp(cursor) {
    seen.push(cursor)
    void thread.append(notes('d'))
  }
  for await (const batch of remote.observe({ batchSize: 2, onCaughtUp })) if (seen.push(batch) === 4) break
  expect(seen).toEqual([
    { events: events.slice(0, 2), cursor: at(1, 2), delivery: 'catch-up' },
    { events: events.slice(2), cursor: at(1, 3), delivery: 'catch-up' },
    at(1, 3),
    { events: (await thread.read({ last: 1 }).toArray()).events, cursor: at(1, 4), delivery: 'live' },
  ])
})

test.for([at(1, 1), at(2, 0), at(9, 0)])('observe after %j fails as the local thread does', async (after) => {
  const { thread, remote } = setUp()
  await thread.append(notes('a'))
  await thread.delete()
  await thread.replace([], { expected: at(2, 0) })
  const local = await failureOf(thread.observe({ after }).next())
  expect(await failureOf(remote.observe({ after }).next())).toStrictEqual(local)
})

test('abort rejects with the reason, and return ends a waiting observer', async () => {
  const { remote } = setUp()
  const controller = new AbortController()
  const aborted = remote.observe({ signal: controller.signal, onCaughtUp: () => controller.abort('enough') })
  await expect(aborted.next()).rejects.toBe('enough')
  await expect(remote.read({ signal: controller.signal }).toArray()).rejects.toBe('enough')
  const returned = remote.observe({ onCaughtUp: () => void setTimeout(() => void returned.return()) })
  expect(await returned.next()).toMatchObject({ done: true })
})

test('a read tries again through passing faults, and gives up at its timeout', async () => {
  const { fetch } = setUp()
  const answers = [() => Promise.reject(new TypeError('fetch failed')), async () => new Response('', { status: 502 })]
  const flaky = createClient({ url: '', fetch: (url, init) => (answers.shift() ?? fetch)(url, init) })
  expect(await flaky.thread(ID).head()).toEqual(at(1, 0))
  const dead = createClient({ url: '', timeoutMs: 50, fetch: async () => new Response('', { status: 503 }) })
  const error = await failureOf(dead.thread(ID).head())
  expect([error instanceof StoreUnavailableError, error.temporary]).toEqual([true, true])
})

test.for([
  [401, 'FORBIDDEN'],
  [404, 'INVALID_ARGUMENT'],
  [200, 'INVALID_ARGUMENT'],
])('a page with the status %i in place of the handler fails at once', async ([status, code]) => {
  const remote = createClient({ url: '', fetch: async () => new Response('<html>', { status }) }).thread(ID)
  await expect(remote.observe().next()).rejects.toMatchObject({ code })
  await expect(remote.describe()).rejects.toMatchObject({ code })
})

test('a token that runs out in mid-stream is renewed, and one that is revoked fails', async () => {
  let [valid, held] = ['first', 'first']
  const authorize = ({ request }) => request.headers.get('authorization') === valid
  const { thread, remote } = setUp({ authorize }, {}, { headers: async () => ({ authorization: held }) })
  const batches = remote.observe()
  await thread.append(notes('a'))
  await batches.next()
  valid = held = 'second'
  await thread.append(notes('b'))
  expect((await batches.next()).value.events).toMatchObject(notes('b'))
  valid = 'none'
  await thread.append(notes('c'))
  await expect(batches.next()).rejects.toBeInstanceOf(ForbiddenError)
})

test('a bare cursor is refused as options', async () => {
  const { remote } = setUp()
  expect(() => remote.observe(at(1, 0))).toThrow('{ after: cursor }')
  await expect(remote.append(notes('a'), at(1, 0))).rejects.toThrow('{ expected: cursor }')
})

test('a signal in the wrong place is refused, as it is locally', async () => {
  const { thread, remote } = setUp()
  const controller = new AbortController()
  for (const options of [controller.signal, { signal: controller }, []]) {
    for (const source of [thread, remote]) {
      await expect(async () => source.read(options).toArray()).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' })
    }
  }
})

test('a bad URL or header fails at once, and shows no credential', async () => {
  expect(() => createClient({ url: 'https://user:secret@localhost' })).toThrow('credentials in headers')
  for (const options of [{ url: '/relative' }, { url: 'http://127.0.0.1', headers: { authorization: 'secret\n!' } }]) {
    const error = await failureOf(createClient(options).thread(ID).head())
    expect(error.code).toBe('INVALID_ARGUMENT')
    expect(inspect(error)).not.toContain('secret')
  }
})

test('the whole client bundles to under 10 KB gzipped, and its errors survive minifying', async () => {
  const code = await bundle(new URL('../dist/client/index.js', import.meta.url).pathname)
  expect(gzipSync(code).length).toBeLessThan(10_000)
  const minified = await import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`)
  const { thread, fetch } = setUp()
  await thread.append(notes('a'))
  await thread.delete()
  const error = await failureOf(
    minified
      .createClient({ url: '', fetch })
      .thread(ID)
      .observe({ after: at(1, 1) })
      .next(),
  )
  expect([error instanceof minified.ThreadDeletedError, error instanceof ThreadDeletedError]).toEqual([true, true])
  expect(error instanceof minified.ThreadJournalReplacedError).toBe(false)
  expect(error).toMatchObject({ code: 'THREAD_DELETED', cursor: at(2, 0) })
})
