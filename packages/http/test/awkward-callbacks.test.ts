import { InvalidArgumentError, StoreUnavailableError, ThreadJournalReplacedError } from '@journal/core'
import { createClient, ForbiddenError } from '@journal/http/client'
import { waitFor } from '@journal/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'
import { at, EVENTS, ID, notes, refusalOf, setUp } from './setup.ts'

const never = () => new Promise<never>(() => {})

test.for([
  new ThreadJournalReplacedError(at(77, 0)),
  new InvalidArgumentError('The access list 77 is wrong.'),
  new StoreUnavailableError('Disk 77 is full.'),
])("authorize's own $code is a passing fault, and is not shown", async (fault) => {
  const { fetch, open, errors } = setUp({ authorize: () => Promise.reject(fault) })
  expect(await refusalOf(await fetch(EVENTS))).toEqual([500, 'INTERNAL_ERROR'])
  const stream = await open()
  expect(stream.response.status).toBe(200)
  expect((await stream.next()).data).toEqual({ code: 'INTERNAL_ERROR', message: expect.not.stringContaining('77') })
  expect(errors[0].cause).toBe(fault)
})

test('authorize may refuse by throwing ForbiddenError', async () => {
  const { fetch } = setUp({ authorize: () => Promise.reject(new ForbiddenError()) })
  expect(await refusalOf(await fetch(EVENTS))).toEqual([403, 'FORBIDDEN'])
})

test('a stream whose authorize stops answering still ends at its limit of time', async () => {
  let calls = 0
  const { open } = setUp({ authorize: () => ++calls === 1 || never(), limits: { heartbeatMs: 10, maxStreamMs: 200 } })
  expect(await (await open()).take(1)).toEqual(['end'])
})

test.for(['throws', 'rejects'])('an onError that %s harms neither a response nor the process', async (how) => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => logged.mockRestore())
  function fail() {
    throw new Error('The logger is down.')
  }
  const { store, fetch, open } = setUp({
    onError: how === 'throws' ? fail : async () => fail(),
    whileStreaming: () => Promise.reject(new Error('hook')),
  })
  expect(await (await open()).take(1)).toEqual(['1:0 thread-caught-up'])
  store.fault = new StoreUnavailableError('full')
  expect(await refusalOf(await fetch(EVENTS))).toEqual([503, 'STORE_UNAVAILABLE'])
  await waitFor(() => logged.mock.calls.length >= 2)
})

test('an onCaughtUp that rejects ends the observer, as it does locally', async () => {
  const { thread, remote } = setUp()
  for (const source of [thread, remote]) {
    await expect(source.observe({ onCaughtUp: () => Promise.reject('no') }).next()).rejects.toBe('no')
  }
})

test.for(['headers', 'fetch'])('a %s function that never answers is given up, and can be closed', async (option) => {
  const { thread, fetch } = setUp()
  await thread.append(notes('a'))
  const stuck = createClient({ url: '', fetch, [option]: never }).thread(ID)
  await stuck.projectLive(Number, Number).close()
  const hasty = createClient({ url: '', fetch, [option]: never, timeoutMs: 20 }).thread(ID)
  await expect(hasty.head()).rejects.toBeInstanceOf(StoreUnavailableError)
})
