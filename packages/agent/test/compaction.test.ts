import {
  compact,
  exportThread,
  fork,
  modelContext,
  recover,
  respond,
  startRun,
  textMessage,
  transcript,
} from '@journal/agent'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { assistant, call, delta, eventsOf, failureOf, outline, result, setup, user } from './setup.js'

const HISTORY = [
  textMessage('system', 'rules'),
  user('u1'),
  call('a1', 'c1'),
  result('c1'),
  user('u2'),
  assistant('a2'),
]
const summarize = () => 'summary'
const COMPACTED = ['system: rules', 'user: summary', 'user: u2 says', 'assistant: a2 says']

async function withHistory(...more) {
  const context = setup()
  await context.thread.append([...HISTORY, ...more])
  return context
}

describe.each(['soft', 'hard'])('%s compaction', (mode) => {
  test('puts a summary in place of all but the system prompt and the last turn', async () => {
    const { thread } = await withHistory()
    const spy = vi.fn(summarize)
    expect(await compact(thread, { mode, summarize: spy })).toMatchObject({ status: 'completed', compactedCount: 2 })
    expect(outline({ messages: spy.mock.calls[0][0] })).toEqual([
      'user: u1 says',
      'assistant: tool-call c1',
      'tool: tool-result c1',
    ])
    expect(outline(await modelContext(thread))).toEqual(COMPACTED)
    const shown = await transcript(thread)
    expect(shown.messages).toHaveLength(mode === 'soft' ? 4 : 2)
    expect(JSON.stringify(shown)).not.toContain('summary')
    expect((await compact(thread, { mode, summarize })).status).toBe('skipped')
  })

  test('keeps what is appended while the summariser runs, a late result with its call too', async () => {
    const { thread, rival } = setup()
    await thread.append([user('u1'), call('a1', 'slow'), user('u2')])
    await compact(thread, { mode, summarize: () => rival.append([result('slow'), user('u3')]).then(summarize) })
    const context = await modelContext(thread)
    expect(outline(context)).toEqual([
      'user: summary',
      'assistant: tool-call slow',
      'tool: tool-result slow',
      'user: u2 says',
      'user: u3 says',
    ])
    expect(context.messages[2].parts[0].output).toBe('slow gave')
  })

  test('stops before a call that may still be answered', async () => {
    const { thread } = await withHistory(call('a3', 'open'))
    await compact(thread, { mode, summarize, keepTurns: 0 })
    await thread.append([result('open')])
    expect(outline(await modelContext(thread))).toEqual([
      'system: rules',
      'user: summary',
      'assistant: tool-call open',
      'tool: tool-result open',
    ])
  })

  test.each([
    { type: 'PERMISSION_REQUEST', requestId: 'p', functionName: 'read', callId: 'slow' },
    { type: 'SUBAGENT_INVOCATION_STARTED', invocationId: 'i', agentName: 'x', parentToolCallId: 'slow' },
    { type: 'BACKGROUND_TASK_STARTED', taskId: 't', name: 'x', sourceId: 'slow' },
  ])('keeps a call of an earlier turn that $type is still working on', async (work) => {
    const { thread } = setup()
    await thread.append([user('u1'), call('a1', 'slow'), work, user('u2'), assistant('a2'), user('u3')])
    await compact(thread, { mode, summarize })
    await thread.append([result('slow')])
    expect(outline(await modelContext(thread))).toEqual([
      'user: summary',
      'assistant: tool-call slow',
      'tool: tool-result slow',
      'user: u3 says',
    ])
  })

  test('takes the summary before it in', async () => {
    const { thread } = await withHistory()
    await compact(thread, { summarize })
    await thread.append([user('u3')])
    await compact(thread, { mode, summarize: (messages) => outline({ messages }).join('; ') })
    expect(outline(await modelContext(thread))).toEqual([
      'system: rules',
      'user: user: summary; user: u2 says; assistant: a2 says',
      'user: u3 says',
    ])
  })

  test('never revives a deleted thread', async () => {
    const { thread, rival } = await withHistory()
    expect((await failureOf(compact(thread, { mode, summarize: () => rival.delete().then(summarize) }))).code).toBe(
      'THREAD_DELETED',
    )
    expect((await compact(thread, { mode, summarize })).status).toBe('skipped')
    expect(await thread.describe()).toBeUndefined()
  })

  test.each([() => ' ', () => Promise.reject(new Error('model'))])(
    'changes nothing if the summariser fails (%#)',
    async (failing) => {
      const { thread } = await withHistory()
      const before = (await modelContext(thread)).messages
      await failureOf(compact(thread, { mode, summarize: failing }))
      expect((await modelContext(thread)).messages).toEqual(before)
      expect((await transcript(thread)).activities).toMatchObject([{ kind: 'compaction', end: { status: 'failed' } }])
    },
  )
})

test('two soft compactions at once lose no summary', async () => {
  const { thread, rival } = await withHistory(user('u3'))
  const slow = () => compact(rival, { summarize: () => 'long' }).then(() => 'short')
  await compact(thread, { throughMessageId: 'u1', summarize: slow })
  expect(outline(await modelContext(thread))).toEqual(['system: rules', 'user: long', 'user: short', 'user: u3 says'])
})

test('rating a summarised message does not bring it back', async () => {
  const { thread } = await withHistory()
  await compact(thread, { summarize })
  await thread.append([{ type: 'MESSAGE_UPDATED', messageId: 'a1', metadata: { rating: 1 } }])
  expect(outline(await modelContext(thread))).toEqual(COMPACTED)
})

test('retracting a summarised message voids the summary', async () => {
  const { thread } = await withHistory()
  await compact(thread, { summarize })
  await thread.append([{ type: 'MESSAGES_RETRACTED', messageIds: ['a1', 'u2', 'a2'] }])
  expect(outline(await modelContext(thread))).toEqual(['system: rules', 'user: u1 says'])
})

test('a hard compaction keeps the facts that must survive, and the times of messages', async () => {
  const { thread } = setup()
  const state = (step) => ({ type: 'THREAD_MIDDLEWARE_STATE_COMMITTED', serverOnly: { state: { step } } })
  const task = (taskId) => ({ type: 'BACKGROUND_TASK_STARTED', taskId, name: 'index' })
  await thread.append([
    { type: 'THREAD_CREATED', metadata: { title: 't' } },
    state(1),
    state(2),
    task('open'),
    task('done'),
  ])
  await thread.append([
    { type: 'BACKGROUND_TASK_COMPLETED', taskId: 'done' },
    { type: 'CLARIFICATION_REQUEST', requestId: 'q', question: '?' },
  ])
  await thread.append([{ type: 'RATING' }, { type: 'NOISE' }, ...HISTORY])
  const before = await exportThread(thread)
  await new Promise((resolve) => setTimeout(resolve, 3))
  await compact(thread, { mode: 'hard', summarize, keep: ({ type }) => type === 'RATING' })
  const after = await exportThread(thread)
  expect(after).toMatchObject({ metadata: { title: 't' }, middlewareState: { step: 2 } })
  expect(after.messages).toEqual(before.messages.filter(({ id }) => id !== 'u1' && id !== 'a1'))
  expect(after.activities.map(({ kind, end }) => [kind, end?.status])).toEqual([
    ['task', undefined],
    ['request', undefined],
    ['compaction', 'completed'],
  ])
  expect((await eventsOf(thread)).filter(({ type }) => type === 'RATING' || type === 'NOISE')).toHaveLength(1)
  expect((await respond(thread, { type: 'CLARIFICATION_RESPONSE', requestId: 'q', answer: '!' })).accepted).toBe(true)
})

test('hard compaction during a run goes through its producer or is refused', async () => {
  const mode = 'hard'
  const { thread, rival } = await withHistory()
  const run = await startRun(thread)
  expect((await failureOf(compact(rival, { mode, summarize }))).code).toBe('RUN_ACTIVE')
  const compacting = compact(thread, { mode, summarize, run })
  const tokens = Array.from({ length: 500 }, (_, index) => `${index} `)
  for (const token of tokens) await run.publish(delta('a3', token))
  expect((await compacting).cursor.generation).toBe(2)
  expect(await run.finish()).toBe(true)
  expect(outline(await transcript(thread)).at(-1)).toBe(`assistant: ${tokens.join('')}`)
  expect((await recover(thread)).lastRun).toMatchObject({ id: run.id, end: { outcome: 'succeeded' } })
})

test('a run that starts while the summariser runs makes a hard compaction give way', async () => {
  const { thread, rival } = await withHistory()
  const error = await failureOf(
    compact(thread, { mode: 'hard', summarize: () => startRun(rival, { id: 'A' }).then(summarize) }),
  )
  expect([error.code, error.runId, (await thread.head()).generation]).toEqual(['RUN_ACTIVE', 'A', 1])
})

test('lossless compaction packs, also during a run, and changes no event or cursor', async () => {
  const { thread, rival } = setup()
  for (let index = 0; index < 20; index++) await thread.append([delta('a', `${index} `)])
  const run = await startRun(thread)
  const before = await thread.read().toArray()
  expect(await compact(rival, { mode: 'lossless' })).toMatchObject({ packed: true, cursor: before.cursor })
  expect(await thread.read().toArray()).toEqual(before)
  expect(await rival.pack()).toEqual({ packed: true, count: 0 })
  expect(await run.finish()).toBe(true)
})

test('a textMessage that a hard compaction or a fork has copied is still a duplicate, with its time', async () => {
  const { thread, threadNamed } = setup()
  const prompt = textMessage('system', 'Be brief.', { messageId: 'prompt' })
  const { events } = await thread.append([prompt, user('u1'), assistant('a1'), user('u2')])
  vi.setSystemTime(Date.now() + 60_000)
  onTestFinished(() => void vi.useRealTimers())
  await compact(thread, { mode: 'hard', summarize })
  await fork(thread, threadNamed('copy'))
  for (const each of [thread, threadNamed('copy')]) {
    expect((await each.append([prompt])).duplicates).toBe(1)
    expect((await exportThread(each)).messages[0].createdAt).toBe(events[0].committedAt)
  }
})

test('a textMessage that hard compactions have removed does not come back when it is sent again', async () => {
  const { thread, threadNamed } = setup()
  for (const turn of [1, 2]) {
    await thread.append([user(`u${turn}`), assistant(`a${turn}`), user(`next${turn}`)])
    await compact(thread, { mode: 'hard', summarize })
  }
  await fork(thread, threadNamed('copy'))
  for (const each of [thread, threadNamed('copy')]) {
    await each.append([user('u1'), user('u2')])
    expect(outline(await transcript(each))).toEqual(['user: next2 says'])
  }
})

test('a hard compaction erases a retracted message whose id is in use again, and it does not come back', async () => {
  const { thread } = await withHistory()
  const retraction = { type: 'MESSAGES_RETRACTED', messageIds: ['asked', 'answered'] }
  await thread.append([user('asked'), call('answered', 'secret'), retraction])
  await thread.append([delta('asked', 'Edited', { role: 'user' }), delta('answered', 'Again')])
  await compact(thread, { mode: 'hard', summarize })
  expect(JSON.stringify(await eventsOf(thread))).not.toMatch(/asked says|secret/)
  await thread.append([user('asked')])
  expect(outline(await transcript(thread))).toEqual(['user: Edited', 'assistant: Again'])
})

test('compact refuses an option that it does not know', async () => {
  const { thread } = await withHistory()
  expect((await failureOf(compact(thread, { summarize, keepTurn: 3 }))).message).toContain('"keepTurn"')
})
