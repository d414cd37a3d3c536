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
  waitForResponse,
} from '@journal/agent'
import { Journal } from '@journal/memory'
import { expect, test, vi } from 'vitest'
import { call, delta, eventsOf, failureOf, KEY, outline, result, setup, user } from './setup.js'

const outcomesOf = async (thread) =>
  (await eventsOf(thread)).flatMap(({ runId, outcome }) => (outcome ? [`${runId} ${outcome}`] : []))
const aborted = ({ signal }) => vi.waitFor(() => expect(signal.aborted).toBe(true), { timeout: 20_000 })
const later = () => Date.now() + 60_000
const asleep = { checkIntervalMs: 60_000 }
const permission = (requestId) => ({ type: 'PERMISSION_REQUEST', requestId, functionName: 'rm' })
const approval = (requestId, approved = true) => ({ type: 'PERMISSION_RESPONSE', requestId, approved })

test("a run commits its input, output and one end, and another writer's note disturbs nothing", async () => {
  const { thread, rival } = setup()
  const { id, publish, flush, finish, signal } = await startRun(thread, { input: [user('u')] })
  await publish(delta('a', 'Hel'))
  await flush()
  await rival.append([user('note')])
  await publish(delta('a', 'lo'))
  expect((await activeRun(rival)).id).toBe(id)
  expect(await Promise.all([finish(), finish({ outcome: 'failed' })])).toEqual([true, true])
  expect(outline(await transcript(thread))).toEqual(['user: u says', 'assistant: Hello', 'user: note says'])
  expect([await outcomesOf(thread), await activeRun(rival), signal.aborted]).toEqual([
    [`${id} succeeded`],
    undefined,
    true,
  ])
  expect((await failureOf(publish(delta('a', '!')))).code).toBe('RUN_ENDED')
  expect((await failureOf(startRun(thread, { id }))).code).toBe('EVENT_ID_CONFLICT')
})

test('of many racing starts one wins, and the others write nothing', async () => {
  const { thread, rival } = setup()
  const starts = await Promise.allSettled(
    [thread, rival, thread, rival].map((on, index) => startRun(on, { input: [user(`u${index}`)] })),
  )
  expect(starts.map(({ reason }) => reason?.code).filter(Boolean)).toEqual(Array(3).fill('RUN_ACTIVE'))
  expect(await eventsOf(thread)).toHaveLength(2)
})

test.each([{ clock: later }, { takeOver: true }])(
  'a superseded producer can commit nothing more (%j)',
  async (options) => {
    const { thread, rival } = setup()
    const first = await startRun(thread, { id: 'A', ...asleep })
    const second = await startRun(rival, { id: 'B', ...options })
    await first.publish(delta('a', 'stale'))
    expect((await failureOf(first.flush())).code).toBe('RUN_ENDED')
    expect([await first.finish(), first.signal.aborted, await second.finish()]).toEqual([false, true, true])
    expect([await outcomesOf(thread), outline(await transcript(thread))]).toEqual([
      ['A interrupted', 'B succeeded'],
      [],
    ])
  },
)

test('a cancel from elsewhere aborts a silent producer, keeps its text, and ends the run once', async () => {
  const { thread, rival } = setup()
  const run = await startRun(thread, { id: 'A', checkIntervalMs: 5 })
  await run.publish(delta('a', 'so far'))
  await run.flush()
  expect(await cancelRun(rival, 'other')).toBe(false)
  expect(await Promise.all([cancelRun(rival, 'A'), cancelRun(rival, 'A')])).toEqual([true, false])
  await aborted(run)
  expect([await run.finish(), await outcomesOf(thread)]).toEqual([false, ['A cancelled']])
  expect((await transcript(thread)).messages).toMatchObject([
    { status: 'incomplete', runId: 'A', parts: [{ text: 'so far' }] },
  ])
})

test('a living producer renews its lease', async () => {
  const { thread, rival } = setup()
  let now = 0
  const clock = () => now
  await startRun(thread, { clock, checkIntervalMs: 5 })
  now = 20_000
  await vi.waitFor(async () => expect((await activeRun(rival, { clock })).leaseExpiresAt).toBe(50_000), {
    timeout: 20_000,
  })
})

test('a reader of a run whose producer died gets the prefix, then the end', async () => {
  const { thread, rival } = setup()
  await thread.append([user('before')])
  const run = await startRun(thread, asleep)
  await run.publish(delta('a', 'prefix'))
  await run.flush()
  let clock = Date.now
  const options = { clock: () => clock(), intervalMs: 5, onCaughtUp: () => void (clock = later) }
  const active = await activeRun(rival)
  for (const when of ['during', 'afterwards']) {
    const seen = []
    for await (const { events } of observeRun(rival, active, options))
      seen.push(...events.map((event) => event.outcome ?? event.type))
    expect(seen, when).toEqual(['THREAD_RUN_STARTED', 'TEXT_DELTA', 'interrupted'])
  }
})

test.each([delta('a', 7), { type: 'THREAD_RUN_COMPLETED' }])(
  'a bad event fails the run and leaves no hole (%j)',
  async (bad) => {
    const { thread } = setup()
    const run = await startRun(thread, { id: 'A' })
    for (const event of [delta('a', 'good'), bad, delta('a', 'after')]) void run.publish(event)
    await run.finish().catch(() => {})
    expect([await outcomesOf(thread), outline(await transcript(thread))]).toEqual([['A failed'], ['assistant: good']])
    expect(run.signal.reason.code).toBe('INVALID_EVENT')
  },
)

test("an error's message stays on the server", async () => {
  const { thread } = setup()
  await (await startRun(thread)).finish({ error: new TypeError('SECRET') })
  expect((await recover(thread)).lastRun.end).toMatchObject({
    outcome: 'failed',
    errorType: 'TypeError',
    serverOnly: { errorMessage: 'SECRET' },
  })
  expect(JSON.stringify(await transcript(thread))).not.toContain('SECRET')
})

test('a run does not bring a deleted thread back', async () => {
  const { thread, rival } = setup()
  const run = await startRun(thread, asleep)
  await rival.delete()
  await run.publish(delta('a', 'ghost'))
  expect((await failureOf(run.finish())).code).toBe('THREAD_DELETED')
  expect(await thread.describe()).toBeUndefined()
})

test('starting, finding and cancelling a run read no history', async () => {
  const { store, thread } = setup()
  await thread.append([user('u')])
  const read = vi.fn(store.read.bind(store))
  const journal = new Journal({ ...store, read, repack: undefined })
  const run = await startRun(journal.thread(KEY))
  expect(await cancelRun(journal.thread(KEY), (await activeRun(journal.thread(KEY))).id)).toBe(true)
  expect(read).not.toHaveBeenCalled()
  await run.finish()
})

test('recovery closes the dead run and reports what it left open', async () => {
  const { thread, rival } = setup()
  const run = await startRun(thread, { id: 'A', ...asleep })
  const task = (taskId) => ({ type: 'BACKGROUND_TASK_STARTED', taskId, name: 'index' })
  const state = (step) => ({ type: 'THREAD_MIDDLEWARE_STATE_COMMITTED', serverOnly: { state: { step } } })
  const events = [
    call('a', 'done'),
    call('a', 'open'),
    result('done'),
    permission('p'),
    task('t1'),
    task('t2'),
    state(1),
    state(2),
  ]
  events.push(
    { type: 'BACKGROUND_TASK_COMPLETED', taskId: 't1' },
    { type: 'SUBAGENT_INVOCATION_STARTED', invocationId: 'i', agentName: 'x' },
  )
  for (const event of events) await run.publish(event)
  await run.flush()
  const recovery = await recover(rival, { clock: later })
  expect(recovery).toMatchObject({
    activeRun: undefined,
    lastRun: { id: 'A', end: { outcome: 'interrupted' } },
    openToolCalls: [{ callId: 'open', messageId: 'a', runId: 'A' }],
    pendingRequests: [{ id: 'p' }],
    backgroundTasks: [{ id: 't2' }],
    subagents: [{ id: 'i' }],
    middlewareState: { step: 2 },
  })
  expect(await recover(rival, { clock: later })).toEqual(recovery)
})

test('a request accepts exactly one response, which its waiter gets', async () => {
  const { thread, rival } = setup()
  await thread.append([permission('p')])
  const waiting = waitForResponse(thread, 'p')
  expect((await failureOf(respond(rival, { type: 'CLARIFICATION_RESPONSE', requestId: 'p', answer: 'x' }))).code).toBe(
    'INVALID_EVENT',
  )
  const results = await Promise.all([
    respond(thread, approval('p')),
    respond(rival, approval('p')),
    respond(rival, approval('p', false)),
  ])
  const accepted = results.filter((answer) => answer.accepted)
  expect([accepted.length, (await eventsOf(thread)).length]).toEqual([1, 2])
  expect(accepted[0].event).toMatchObject(await waiting)
  expect([(await respond(thread, approval('p'))).reason, (await respond(thread, approval('q'))).reason]).toEqual([
    'already-resolved',
    'not-found',
  ])
})

test('cancelling a run ends its requests', async () => {
  const { thread, rival } = setup()
  const run = await startRun(thread)
  await run.publish(permission('p'))
  await run.flush()
  const waiting = waitForResponse(thread, 'p')
  await cancelRun(rival, run.id)
  expect(await waiting).toMatchObject({ type: 'REQUEST_TERMINATED', reason: 'cancelled' })
  expect((await respond(rival, approval('p'))).accepted).toBe(false)
})

test('a stateless run emits the same events at sequence 0', async () => {
  const heard = []
  const run = statelessRun({
    onEvent: ({ type, threadSequenceNumber }) => heard.push(`${type} ${threadSequenceNumber}`),
  })
  await run.publish(delta('a', 'hi'))
  await run.finish()
  expect(heard).toEqual(['THREAD_RUN_STARTED 0', 'TEXT_DELTA 0', 'THREAD_RUN_COMPLETED 0'])
})

test('a run does not start from a head that has moved', async () => {
  const { thread, rival } = setup()
  const expected = await thread.head()
  await rival.append([user('first')])
  expect(await failureOf(startRun(thread, { input: [user('late')], expected }))).toMatchObject({
    code: 'APPEND_CONFLICT',
  })
  expect([outline(await transcript(thread)), await activeRun(thread)]).toEqual([['user: first says'], undefined])
})

test('closing the journal ends a run and a supervisor at once', async () => {
  const { journal, thread } = setup()
  const run = await startRun(thread, { leaseMs: 3_600_000, checkIntervalMs: 3_600_000 })
  const supervising = superviseRuns(thread, { signal: new AbortController().signal, intervalMs: 3_600_000 })
  await journal.close()
  await Promise.all([supervising, aborted(run)])
  expect(run.signal.reason.code).toBe('CLOSED')
})
