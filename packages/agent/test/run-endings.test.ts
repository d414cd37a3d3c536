import {
  activeRun,
  cancelRun,
  observeRun,
  recover,
  respond,
  startRun,
  statelessRun,
  superviseRuns,
  transcript,
} from '@journal/agent'
import { Journal, StoreUnavailableError } from '@journal/memory'
import { expect, test } from 'vitest'
import { delta, eventsOf, failureOf, KEY, setup, user } from './setup.js'

async function typesIn(batches) {
  const types = []
  for await (const { events } of batches) types.push(...events.map(({ type }) => type))
  return types
}

test.each([Object.assign(new Error('SECRET'), { headers: 'SECRET' }), 'SECRET'])(
  'an error in place of the options fails the run and stays on the server (%#)',
  async (error) => {
    const { thread } = setup()
    await Promise.reject(error).catch((await startRun(thread)).finish)
    expect((await recover(thread)).lastRun.end).toMatchObject({
      outcome: 'failed',
      serverOnly: { errorMessage: 'SECRET' },
    })
    expect(JSON.stringify(await transcript(thread))).not.toContain('SECRET')
  },
)

test.each([Object.create(null), new Error('x'.repeat(17 * 2 ** 20))])('any error can end a run (%#)', async (error) => {
  expect(await (await startRun(setup().thread)).finish({ error })).toBe(true)
})

test.each([{ outcome: 'done' }, { metadata: { map: new Map() } }])(
  'options that cannot be stored still end the run (%j)',
  async (options) => {
    const { thread } = setup()
    const heard = []
    for (const run of [await startRun(thread), statelessRun({ onEvent: ({ outcome }) => heard.push(outcome) })]) {
      expect((await failureOf(run.finish(options))).code).toBe('INVALID_EVENT')
    }
    expect(await recover(thread)).toMatchObject({ activeRun: undefined, lastRun: { end: { outcome: 'failed' } } })
    expect(heard).toEqual([undefined, 'failed'])
  },
)

test('input cannot hold a second start or end', async () => {
  const { thread } = setup()
  const input = [{ type: 'THREAD_RUN_COMPLETED', runId: 'A', outcome: 'failed', completedAt: 0 }]
  expect((await failureOf(startRun(thread, { id: 'A', input }))).code).toBe('INVALID_EVENT')
  expect(await eventsOf(thread)).toEqual([])
})

test('a run is observed by its id alone, and from after its end gives nothing of the next', async () => {
  const { thread } = setup()
  await thread.append([user('u')])
  const run = await startRun(thread)
  await run.publish(delta('a', 'hi'))
  const within = await run.flush()
  const during = typesIn(observeRun(thread, run))
  await run.finish()
  const end = await thread.head()
  await (await startRun(thread, { input: [user('v')] })).finish()
  const whole = ['THREAD_RUN_STARTED', 'TEXT_DELTA', 'THREAD_RUN_COMPLETED']
  expect([await during, await typesIn(observeRun(thread, run))]).toEqual([whole, whole])
  expect(await typesIn(observeRun(thread, run, { after: within }))).toEqual(['THREAD_RUN_COMPLETED'])
  expect(await typesIn(observeRun(thread, run, { after: end }))).toEqual([])
})

test('a response that a cancellation overtakes is not accepted', async () => {
  const { store, thread } = setup()
  const run = await startRun(thread)
  await run.publish({ type: 'PERMISSION_REQUEST', requestId: 'p', functionName: 'rm' })
  await run.flush()
  const read = async (...args) => {
    const page = await store.read(...args)
    await cancelRun(thread, run.id)
    return page
  }
  const slow = new Journal({ ...store, read }).thread(KEY)
  expect(await respond(slow, { type: 'PERMISSION_RESPONSE', requestId: 'p', approved: true })).toEqual({
    accepted: false,
    reason: 'already-resolved',
  })
})

test.each([0, Number.NaN, 2 ** 31, '5'])('an interval of %j, which would spin, is refused', async (ms) => {
  const { thread } = setup()
  const { signal } = new AbortController()
  for (const call of [startRun(thread, { checkIntervalMs: ms }), superviseRuns(thread, { signal, intervalMs: ms })]) {
    expect((await failureOf(call)).code).toBe('INVALID_ARGUMENT')
  }
  expect(await activeRun(thread)).toBeUndefined()
})

test('a supervisor does not retry a wrong password', async () => {
  const refused = new Journal({ ...setup().store, head: () => Promise.reject(new StoreUnavailableError('Denied.')) })
  const supervising = superviseRuns(refused.thread(KEY), { signal: new AbortController().signal })
  expect((await failureOf(supervising)).message).toBe('Denied.')
})

test('a run in the first format of its marks holds the thread, and can be cancelled or taken over', async () => {
  const { thread } = setup()
  const after = { generation: 1, sequenceNumber: 0 }
  const leaseExpiresAt = Date.now() + 600_000
  const hold = (id) =>
    thread.append([], { setMarks: { 'agent.run': { id, after }, 'agent.fence': id, 'agent.expiry': leaseExpiresAt } })
  await hold('A')
  expect(await activeRun(thread)).toEqual({ id: 'A', after, leaseExpiresAt })
  expect([(await failureOf(startRun(thread))).code, await cancelRun(thread, 'A')]).toEqual(['RUN_ACTIVE', true])
  await hold('B')
  await (await startRun(thread, { clock: () => leaseExpiresAt })).finish()
  expect((await eventsOf(thread)).flatMap(({ outcome }) => outcome ?? [])).toEqual([
    'cancelled',
    'interrupted',
    'succeeded',
  ])
  expect((await thread.marks()).marks).toEqual({})
})

test('an unknown option starts no run', async () => {
  const { thread } = setup()
  expect((await failureOf(startRun(thread, { takeover: true }))).code).toBe('INVALID_ARGUMENT')
  expect(await eventsOf(thread)).toEqual([])
})
