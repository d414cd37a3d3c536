import { compact, fork, modelContext, recover, startRun, sweepIdleSessions, transcript } from '@journal/agent'
import { Journal, StoreUnavailableError } from '@journal/memory'
import { expect, test, vi } from 'vitest'
import { assistant, call, delta, failureOf, outline, result, setup, user } from './setup.js'

test('a fork at a message takes its late result along, with lineage and the state of that time', async () => {
  const { thread, threadNamed } = setup()
  const state = (step) => ({ type: 'THREAD_MIDDLEWARE_STATE_COMMITTED', serverOnly: { state: { step } } })
  await thread.append([
    { type: 'THREAD_CREATED', metadata: { title: 't' } },
    user('u1'),
    call('a', 'c'),
    state(1),
    user('u2'),
    result('c'),
    state(2),
  ])
  const target = threadNamed('fork')
  const { forkedFrom } = await fork(thread, target, { messageId: 'a', metadata: { name: 'try' } })
  expect(forkedFrom).toEqual({
    sessionId: 's',
    threadId: 't',
    messageId: 'a',
    cursor: { generation: 1, sequenceNumber: 4 },
  })
  expect((await target.describe()).metadata).toEqual({ title: 't', name: 'try', forkedFrom })
  expect(outline(await modelContext(target))).toEqual([
    'user: u1 says',
    'assistant: tool-call c',
    'tool: tool-result c',
  ])
  expect(await recover(target)).toMatchObject({ middlewareState: { step: 1 }, openToolCalls: [] })
})

test('a fork in mid-run inherits no work', async () => {
  const { thread, threadNamed } = setup()
  const run = await startRun(thread, { input: [user('u')] })
  await run.publish({ type: 'PERMISSION_REQUEST', requestId: 'p', functionName: 'rm' })
  await run.publish(delta('a', 'half'))
  const cursor = await run.flush()
  await run.publish(delta('a', ' and the rest'))
  await run.finish()
  await fork(thread, threadNamed('cursor'), { cursor })
  expect(await recover(threadNamed('cursor'))).toMatchObject({
    activeRun: undefined,
    pendingRequests: [],
    lastRun: { end: { outcome: 'interrupted' } },
  })
  expect(outline(await transcript(threadNamed('cursor')))).toEqual(['user: u says', 'assistant: half'])
  await fork(thread, threadNamed('message'), { messageId: 'u' })
  expect((await transcript(threadNamed('message'))).activities).toEqual([])
})

test('a fork is made once, and never over other content or a deleted thread', async () => {
  const { thread, rival, threadNamed } = setup()
  await thread.append([user('u'), assistant('a')])
  const target = threadNamed('fork')
  const results = await Promise.all([thread, rival].map((source) => fork(source, target, { messageId: 'u' })))
  expect(results.filter(({ created }) => created)).toHaveLength(1)
  await target.append([assistant('other')])
  expect((await fork(thread, target, { messageId: 'u' })).created).toBe(false)
  expect((await failureOf(fork(thread, target, { messageId: 'a' }))).code).toBe('APPEND_CONFLICT')
  expect((await failureOf(fork(thread, threadNamed('x'), { messageId: 'none' }))).code).toBe('INVALID_ARGUMENT')
  await target.delete()
  expect((await failureOf(fork(thread, target, { messageId: 'u' }))).code).toBe('APPEND_CONFLICT')
})

const DAY = 86_400_000
const tomorrow = () => Date.now() + DAY
const sessionIds = async (journal) => (await journal.sessions().toArray()).map(({ sessionId }) => sessionId)

test('a sweep deletes idle sessions, spares active runs, and can be tried dry', async () => {
  const { journal, thread } = setup()
  await journal.thread({ sessionId: 'idle', threadId: 't' }).append([user('u')])
  await journal.session('idle').update({ title: 'x' })
  await journal
    .namespace('other')
    .thread({ sessionId: 'idle', threadId: 't' })
    .append([user('u')])
  await startRun(thread, { leaseMs: 2 * DAY })
  expect(await sweepIdleSessions(journal, { idleMs: DAY })).toEqual({ deleted: [], spared: [] })
  for (const dryRun of [true, false]) {
    expect(await sweepIdleSessions(journal, { idleMs: 1000, clock: tomorrow, dryRun })).toEqual({
      deleted: ['idle'],
      spared: ['s'],
    })
    expect(await sessionIds(journal)).toEqual(dryRun ? ['idle', 's'] : ['s'])
  }
  expect(await sessionIds(journal.namespace('other'))).toEqual(['idle'])
})

test.each(['t', 'new'])('a sweep spares the thread %s when it is written to meanwhile', async (threadId) => {
  const { store, thread, threadNamed } = setup()
  await thread.append([user('old')])
  const swap = async (...args) => (await threadNamed(threadId).append([user('fresh')]), store.swap(...args))
  expect(await sweepIdleSessions(new Journal({ ...store, swap }), { idleMs: 1000, clock: tomorrow })).toEqual({
    deleted: [],
    spared: ['s'],
  })
  expect(outline(await transcript(threadNamed(threadId))).at(-1)).toBe('user: fresh says')
})

test('a sweep frees a full store, which takes no append', async () => {
  const { store, journal, thread } = setup()
  await thread.append([user('old')])
  await journal.session('s').update({ title: 'x' })
  const full = new Journal({ ...store, append: () => Promise.reject(new StoreUnavailableError('It is full.')) })
  expect(await sweepIdleSessions(full, { idleMs: 1000, clock: tomorrow })).toEqual({ deleted: ['s'], spared: [] })
  expect(await sessionIds(journal)).toEqual([])
})

test('a damaged thread stops no sweep, and is reported', async () => {
  const { store, journal } = setup()
  for (const sessionId of ['a', 'b', 'c']) await journal.thread({ sessionId, threadId: 't' }).append([user('u')])
  const damage = (key, state) => (key.sessionId === 'b' ? { ...state, header: '{' } : state)
  const head = async (request) => ({ found: [], state: damage(request.key, (await store.head(request)).state) })
  const list = async (request) => ({
    entries: (await store.list(request)).entries.map(({ key, state }) => ({ key, state: damage(key, state) })),
  })
  const swept = await sweepIdleSessions(new Journal({ ...store, head, list }), { idleMs: 1000, clock: tomorrow })
  expect(swept).toMatchObject({ deleted: ['a', 'c'], failed: [{ sessionId: 'b', error: { code: 'CORRUPT_EVENT' } }] })
})

test('a sweep works on several sessions at once, and names them in order', async () => {
  const { store, journal } = setup()
  const names = Array.from({ length: 20 }, (_, n) => `s${10 + n}`)
  for (const sessionId of names) await journal.thread({ sessionId, threadId: 't' }).append([user('u')])
  const swap = store.swap.bind(store)
  const swaps = vi.spyOn(store, 'swap').mockImplementationOnce(async (...args) => {
    await vi.waitFor(() => expect(swaps).toHaveBeenCalledTimes(names.length))
    return swap(...args)
  })
  const clock = () => Date.now() + 10_000
  expect(await sweepIdleSessions(journal, { idleMs: 1000, clock })).toEqual({ deleted: names, spared: [] })
  expect(swaps).toHaveBeenCalledTimes(names.length)
})

test.each([
  ['fork', (thread, target) => fork(thread, target).then(() => target)],
  ['hard compaction', (thread) => compact(thread, { mode: 'hard', summarize: () => 'Summary' }).then(() => thread)],
])('a %s is packed, has a snapshot, and takes about the space of its tokens', async (_, copy) => {
  const { store, journal, thread, threadNamed } = setup()
  await thread.append([user('u1'), assistant('a1'), user('u2'), assistant('a2'), user('u3')])
  for (let token = 0; token < 2000; token++) await thread.append([delta('a3', `${token} `)])
  const { threadId } = await copy(thread, threadNamed('fork'))
  await journal.close()

  const request = { key: { namespace: '', sessionId: 's', threadId }, after: 0, through: 9999, maxBytes: 1e9 }
  const { state, frames } = await store.read(request, 1000)
  expect(state.packed).toBe(state.sequence)
  expect(frames.map(({ text }) => text).join('').length).toBeLessThan(2000 * 10)
  const read = vi.spyOn(store, 'read')
  const later = new Journal(store)
  expect((await transcript(later.thread({ sessionId: 's', threadId }))).messages.at(-1).id).toBe('a3')
  expect(read.mock.calls.filter(([{ key }]) => key.namespace === '' && key.threadId === threadId)).toEqual([])
  await later.close()
})
