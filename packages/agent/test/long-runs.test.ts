import { cancelRun, compact, modelContext, recover, startRun } from '@journal/agent'
import { describe, expect, test, vi } from 'vitest'
import { assistant, call, delta, eventsOf, expectAcceptable, outline, result, setup, user } from './setup.js'

const summarize = () => 'summary'
const range = (from, to) => Array.from({ length: to - from }, (_, index) => `c${from + index}`)
const callsIn = (messages) =>
  messages.flatMap(({ parts }) => parts.flatMap(({ type, callId }) => (type === 'tool-call' ? callId : [])))

describe.each(['soft', 'hard'])('%s compaction', (mode) => {
  test.for(['a message each', 'one message'])(
    'of a run with its calls in %s keeps the prompt and the latest',
    async (shape) => {
      const { thread } = setup()
      const work = (ids) =>
        thread.append(ids.flatMap((id) => [call(shape === 'one message' ? 'a' : id, id), result(id)]))
      const spy = vi.fn(summarize)
      await thread.append([user('u')])
      for (const [from, to, summarised] of [
        [0, 100, range(0, 80)],
        [100, 130, range(80, 110)],
      ]) {
        await work(range(from, to))
        await compact(thread, { mode, summarize: spy })
        const context = await modelContext(thread)
        expectAcceptable(context)
        expect(outline(context).slice(0, 2)).toEqual(['user: summary', 'user: u says'])
        expect([callsIn(spy.mock.lastCall[0]), callsIn(context.messages)]).toEqual([summarised, range(to - 20, to)])
        expect(outline({ messages: spy.mock.lastCall[0] })).toContain('user: u says')
      }
      expect((await compact(thread, { mode, summarize, keepToolCalls: 25 })).status).toBe('skipped')
      await thread.append([user('next')])
      await compact(thread, { mode, summarize: spy })
      expect(callsIn(spy.mock.lastCall[0])).toEqual(range(110, 130))
      expect(outline(await modelContext(thread))).toEqual(['user: summary', 'user: next says'])
    },
  )

  test('stops inside a message at a call that has no result', async () => {
    const { thread } = setup()
    await thread.append([user('u'), ...range(0, 4).map((id) => call('a', id)), result('c0'), result('c2')])
    await compact(thread, { mode, summarize, keepToolCalls: 0 })
    expect(callsIn((await modelContext(thread)).messages)).toEqual(range(1, 4))
  })

  test('through a message of the last turn keeps its prompt', async () => {
    const { thread } = setup()
    await thread.append([user('u'), call('a1', 'c'), result('c'), assistant('a2')])
    await compact(thread, { mode, summarize, throughMessageId: 'a1' })
    expect(outline(await modelContext(thread))).toEqual(['user: summary', 'user: u says', 'assistant: a2 says'])
  })

  test('keeps an approved call until its result has come', async () => {
    const { thread } = setup()
    const asked = { type: 'PERMISSION_REQUEST', requestId: 'r', functionName: 'read', callId: 'c' }
    const approved = { type: 'PERMISSION_RESPONSE', requestId: 'r', approved: true }
    await thread.append([user('u1'), call('a1', 'c'), asked, user('u2'), approved])
    await compact(thread, { mode, summarize })
    expect((await recover(thread)).openToolCalls).toMatchObject([{ callId: 'c' }])
    await thread.append([result('c')])
    expect(JSON.stringify(await modelContext(thread))).toContain('c gave')
  })
})

test("a hard compaction keeps the turns' usage, unless keep refuses it", async () => {
  const { thread } = setup()
  const usages = async () => (await eventsOf(thread)).flatMap(({ usage }) => usage?.tokens ?? [])
  await thread.append([
    user('u1'),
    { type: 'MESSAGE_TURN_STARTED', messageTurnId: 't' },
    { type: 'AGENT_TURN_FINISHED', iteration: 1, usage: { tokens: 1 } },
    { type: 'MESSAGE_TURN_FINISHED', messageTurnId: 't', usage: { tokens: 2 } },
    user('u2'),
  ])
  await compact(thread, { mode: 'hard', summarize })
  expect([await usages(), (await recover(thread)).turns]).toEqual([[1, 2], []])
  await thread.append([user('u3')])
  await compact(thread, { mode: 'hard', summarize, keep: ({ type }) => type !== 'AGENT_TURN_FINISHED' })
  expect(await usages()).toEqual([2])
})

test('recover lists what a cancelled run left open, and the model is told of the text that was cut off', async () => {
  const { thread, rival } = setup()
  await thread.append([user('u')])
  const run = await startRun(thread)
  await thread.append([
    { type: 'MESSAGE_TURN_STARTED', messageTurnId: 't' },
    { type: 'COMPACTION', compactionId: 'k', status: 'started' },
    { type: 'SUBAGENT_INVOCATION_STARTED', invocationId: 's', agentName: 'tester' },
    delta('a', 'Half a'),
  ])
  expect(outline(await modelContext(thread)).at(-1)).toBe('assistant: Half a')
  await cancelRun(rival, run.id)
  expect(await recover(rival)).toMatchObject({
    turns: [{ id: 't' }],
    compactions: [{ id: 'k' }],
    subagents: [{ id: 's' }],
  })
  expect(outline(await modelContext(rival)).at(-1)).toMatch(/^assistant: Half a, .*cut off/)
})
