import { agentEvents, exportThread, modelContext, textMessage, transcript, transcriptProjection } from '@journal/agent'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { assistant, call, delta, eventsOf, failureOf, outline, result, setup, user } from './setup.js'

test('parts keep their order, messages that of first appearance, and a delta opens an assistant message', async () => {
  const { thread } = setup()
  await thread.append([
    { type: 'REASONING_DELTA', messageId: 'a', text: 'Hm' },
    delta('a', 'Let me '),
    user('note'),
    delta('a', 'look'),
    { type: 'TOOL_CALL_START', messageId: 'a', callId: 'c', name: 'read' },
    { type: 'TOOL_CALL_ARGS_DELTA', callId: 'c', text: '{"path":' },
    { type: 'TOOL_CALL_ARGS_DELTA', callId: 'c', text: '"x"}' },
    { type: 'TOOL_CALL_END', callId: 'c' },
    result('c'),
    delta('a', 'Done'),
  ])
  const shown = await transcript(thread)
  expect(outline(shown)).toEqual(['assistant: Hm, Let me look, tool-call c, Done', 'user: note says'])
  expect(shown.messages.map(({ status }) => status)).toEqual(['streaming', 'complete'])
  const context = await modelContext(thread)
  expect(outline(context)).toEqual([
    'assistant: Hm, Let me look, tool-call c',
    'tool: tool-result c',
    'assistant: Done',
    'user: note says',
  ])
  expect(context.messages[0].parts[2].input).toEqual({ path: 'x' })
})

test('parts with ids can stream side by side', async () => {
  const { thread } = setup()
  await thread.append(['x1', 'y1', 'x2', 'y2'].map((text) => delta('a', text, { partId: text[0] })))
  expect(outline(await transcript(thread))).toEqual(['assistant: x1x2, y1y2'])
})

test('a split emoji is joined, and a true orphan is repaired for the model only', async () => {
  const { thread } = setup()
  await thread.append([
    delta('a', '\ud83d'),
    delta('a', '\ude00 \ud83d'),
    call('a', 'c'),
    { ...result('c'), result: { '\ud800': ['\udc00'] } },
  ])
  expect((await transcript(thread)).messages[0].parts[0].text).toBe('😀 \ud83d')
  const { messages } = await modelContext(thread)
  expect([messages[0].parts[0].text, messages[1].parts[0].output]).toEqual(['😀 \ufffd', { '\ufffd': ['\ufffd'] }])
})

test('the model gets a result for each call, and no result without a call', async () => {
  const { thread } = setup()
  const unfinished = { type: 'TOOL_CALL_START', messageId: 'a', callId: 'cut', name: 'read' }
  await thread.append([
    call('a', 'late'),
    call('a', 'lost'),
    unfinished,
    user('u'),
    result('late'),
    result('orphan'),
    call('b', 'late'),
  ])
  const context = await modelContext(thread)
  expect(outline(context)).toEqual([
    'assistant: tool-call late, tool-call lost',
    'tool: tool-result late, tool-result lost',
    'user: u says',
    'assistant: tool-call late_2',
    'tool: tool-result late_2',
  ])
  expect(context.messages[1].parts.map(({ isError }) => isError)).toEqual([false, true])
  expect((await transcript(thread)).messages.map(({ id }) => id)).toEqual(['a', 'u', 'tool-orphan', 'b'])
})

test('what is serverOnly reaches the model and the export, never the transcript', async () => {
  const { thread } = setup()
  await thread.append([
    textMessage('system', 'SECRET 1'),
    textMessage('user', 'SECRET 2', { hidden: true }),
    { type: 'REASONING_DELTA', messageId: 'a', text: 'Hm', serverOnly: { signature: 'SECRET 3' } },
    call('a', 'c'),
    { ...result('c'), serverOnly: { result: 'SECRET 4' } },
    { type: 'THREAD_MIDDLEWARE_STATE_COMMITTED', serverOnly: { state: { key: 'SECRET 5' } } },
    { ...assistant('notice'), displayOnly: true },
  ])
  const secretsIn = async (project) =>
    [...new Set(JSON.stringify(await project(thread)).match(/SECRET \d|notice says/g))].sort((a, b) =>
      a.localeCompare(b),
    )
  expect(await secretsIn(transcript)).toEqual(['notice says'])
  expect(await secretsIn(modelContext)).toEqual(['SECRET 1', 'SECRET 2', 'SECRET 3', 'SECRET 4'])
  expect(await secretsIn(exportThread)).toHaveLength(6)
})

test('a system prompt cannot be written where browsers would get it', async () => {
  const thread = setup().thread.withEvents(agentEvents)
  for (const event of [
    { ...user('u'), role: 'system' },
    { type: 'TEXT_MESSAGE_START', messageId: 'm', role: 'system' },
  ]) {
    expect((await failureOf(thread.append([event]))).code).toBe('INVALID_EVENT')
  }
})

test("an application's own events pass through, and unknown ones stop a projection", async () => {
  const { thread, rival } = setup({ events: { ...agentEvents, RATING: z.object({ stars: z.number() }) } })
  await thread.append([user('u'), { type: 'RATING', stars: 5 }])
  expect(outline(await transcript(thread))).toEqual(['user: u says'])
  await rival.append([{ type: 'MYSTERY' }])
  expect((await failureOf(transcript(thread))).code).toBe('UNKNOWN_EVENT')
})

test('a retracted message is gone, and its id can be used again', async () => {
  const { thread } = setup()
  await thread.append([
    user('u'),
    assistant('a'),
    user('v'),
    { type: 'MESSAGES_RETRACTED', messageIds: ['a', 'v'] },
    delta('a', 'again'),
  ])
  expect(outline(await modelContext(thread))).toEqual(['user: u says', 'assistant: again'])
})

test('the reducer leaves earlier states as they were, and unchanged messages keep their identity', async () => {
  const { thread } = setup()
  await thread.append([user('u'), delta('a', 'one'), delta('a', ' two'), call('a', 'c')])
  const { initial, reduce, view } = transcriptProjection
  const states = [initial()]
  for (const event of await eventsOf(thread)) states.push(reduce(states.at(-1), event))
  expect(states.map((state) => outline(view(state)).at(-1))).toEqual([
    undefined,
    'user: u says',
    'assistant: one',
    'assistant: one two',
    'assistant: one two, tool-call c',
  ])
  expect(view(states[4]).messages[0]).toBe(view(states[1]).messages[0])
})

test('a token copies no activity, with or without a part that is serverOnly', async () => {
  const { thread } = setup()
  await thread.append([
    { type: 'CLARIFICATION_REQUEST', requestId: 'plain', question: '?' },
    { type: 'CLARIFICATION_REQUEST', requestId: 'secret', question: '?' },
    { type: 'CLARIFICATION_RESPONSE', requestId: 'secret', answer: '!', serverOnly: { by: 'SECRET' } },
    delta('a', 'one'),
  ])
  const { initial, reduce, view } = transcriptProjection
  const events = await eventsOf(thread)
  const state = events.slice(0, -1).reduce(reduce, initial())
  const shown = new Set([state, reduce(state, events.at(-1))].flatMap((each) => view(each).activities))
  expect(shown.size).toBe(2)
  expect(JSON.stringify([...shown])).not.toContain('SECRET')
})

test("an update adds to a message's metadata, and leaves its parts and status", async () => {
  const { thread } = setup()
  await thread.append([
    { type: 'THREAD_RUN_STARTED', runId: 'r', startedAt: 0 },
    delta('a', 'Hel'),
    { type: 'THREAD_RUN_COMPLETED', runId: 'r', outcome: 'failed', completedAt: 0 },
    { type: 'MESSAGE_UPDATED', messageId: 'a', metadata: { rating: 1 } },
  ])
  expect((await transcript(thread)).messages).toMatchObject([
    { status: 'incomplete', metadata: { rating: 1 }, parts: [{ text: 'Hel' }] },
  ])
})

test('an update of an unknown or retracted message opens none', async () => {
  const { thread } = setup()
  await thread.append([
    delta('a', 'Hel'),
    { type: 'MESSAGES_RETRACTED', messageIds: ['a'] },
    ...['a', 'unknown'].map((messageId) => ({ type: 'MESSAGE_UPDATED', messageId, metadata: { rating: 1 } })),
  ])
  expect((await transcript(thread)).messages).toEqual([])
})

test('reasoning with a message id of its own goes back to the model with the call that it led to', async () => {
  const { thread } = setup()
  const thought = (messageId) => ({ type: 'REASONING_DELTA', messageId, text: 'Hm', serverOnly: { signature: 's' } })
  await thread.append([
    user('u'),
    thought('r'),
    call('a', 'c'),
    result('c'),
    thought('lost'),
    user('v'),
    assistant('b'),
  ])
  expect(outline(await modelContext(thread))).toEqual([
    'user: u says',
    'assistant: Hm, tool-call c',
    'tool: tool-result c',
    'user: v says',
    'assistant: b says',
  ])
})

test('neither arguments of any depth nor empty text with more fields spoil the model context', async () => {
  const { thread } = setup()
  await thread.append([
    { ...user('u'), content: { type: 'text', text: '', cache: true } },
    { ...call('a', 'c'), argsJson: `{"a":${'['.repeat(20_000)}${']'.repeat(20_000)}}` },
  ])
  expect((await modelContext(thread)).messages).toMatchObject([{ role: 'assistant' }, { role: 'tool' }])
})

test.each([['tool', 'x'], ['user'], ['user', ['x']], ['user', 'x', { messageId: '' }]])(
  'textMessage refuses what would stop every projection (%j, %j)',
  (...given) => expect(() => textMessage(...given)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' })),
)
