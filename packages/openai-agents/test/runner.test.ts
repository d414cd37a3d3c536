import { Journal, memoryStore } from '@journal/memory'
import { Agent, MemorySession, RunContext, Runner, RunState, setTracingDisabled, tool } from '@openai/agents-core'
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents-core/testing'
import { OpenAIResponsesCompactionSession } from '@openai/agents-openai'
import { expect, test, vi } from 'vitest'
import * as z from 'zod'
import { JournalSession } from '../dist/index.js'

setTracingDisabled(true)
const runner = new Runner({ tracingDisabled: true })
const weather = (more = {}) =>
  tool({ name: 'weather', description: '', parameters: z.object({}), execute: () => 'sunny', ...more })
const callWeather = [functionCall('weather', {}, { callId: 'c1' })]
const agentOf = (steps, more = {}) => new Agent({ name: 'a', model: new ScriptedModel(steps), ...more })

/** Plays a story on the SDK's own session, and on ours with a new process for each turn. They must end alike. */
async function expectAsInMemory(story) {
  const [store, reference] = [memoryStore(), new MemorySession({ sessionId: 's' })]
  const open = () => new JournalSession(new Journal(store), 's')
  await story(() => reference)
  await story(open)
  const stored = await open().getItems()
  expect(stored).toEqual(await reference.getItems())
  return stored.map(({ type }) => type)
}

test('a later turn, streamed, is sent the earlier ones with their tool calls', async () => {
  const types = await expectAsInMemory(async (open) => {
    const steps = [callWeather, [assistantMessage('Sunny.')], [assistantMessage('Yes.')]]
    const agent = agentOf(steps, { tools: [weather()] })
    await runner.run(agent, 'Weather?', { session: open() })
    await (await runner.run(agent, 'Sure?', { session: open(), stream: true })).completed
    expect(agent.model.lastCall.request.input).toHaveLength(5)
  })
  expect(types).toHaveLength(6)
})

test('a run that waits for an approval goes on in another process', async () => {
  const types = await expectAsInMemory(async (open) => {
    const agent = agentOf([callWeather, [assistantMessage('Sunny.')]], { tools: [weather({ needsApproval: true })] })
    const paused = await runner.run(agent, 'Weather?', { session: open() })
    const state = await RunState.fromString(agent, paused.state.toString())
    state.approve(state.getInterruptions()[0])
    await runner.run(agent, state, { session: open() })
  })
  expect(types).toEqual(['message', 'function_call', 'function_call_result', 'message'])
})

test('an output that a guardrail blocks leaves its tool call behind, by a transaction', async () => {
  const transactions = vi.spyOn(JournalSession.prototype, 'applyHistoryTransaction')
  const types = await expectAsInMemory(async (open) => {
    const outputGuardrails = [{ name: 'no', execute: async () => ({ tripwireTriggered: true, outputInfo: null }) }]
    const agent = agentOf([callWeather, [assistantMessage('Secret.')]], { tools: [weather()], outputGuardrails })
    await expect(runner.run(agent, 'Weather?', { session: open() })).rejects.toThrow(/guardrail/i)
  })
  expect(transactions).toHaveBeenCalled()
  expect(types).toContain('function_call_result')
})

test('a compaction item from the model replaces the history', async () => {
  const types = await expectAsInMemory(async (open) => {
    const compacted = [{ type: 'compaction', id: 'cmp', encrypted_content: 'summary' }, assistantMessage('Two.')]
    const agent = agentOf([[assistantMessage('One.')], compacted])
    for (const input of ['1', '2']) await runner.run(agent, input, { session: open() })
  })
  expect(types).toEqual(['compaction', 'message'])
})

const summarised = (text) => [{ type: 'compaction', encrypted_content: 'summary' }, assistantMessage(text)]
const textsOf = (items) => items.map(({ type, content }) => content?.[0].text ?? content ?? type)

/** A run that has read the history, lets `meanwhile` happen, and then compacts. */
async function compactAround(meanwhile, options) {
  const execute = () => meanwhile().then(() => 'sunny')
  const agent = agentOf([callWeather, summarised('Mine.')], { tools: [weather({ execute })] })
  const result = await runner.run(agent, 'Weather?', options)
  await result.completed
}

test.for([
  { stream: false, shared: false },
  { stream: true, shared: false },
  { stream: true, shared: true },
])('a compaction keeps the items of a run that overlapped it, with %o', async ({ stream, shared }) => {
  const store = memoryStore()
  const session = new JournalSession(new Journal(store), 's')
  const theirs = { session: shared ? session : new JournalSession(new Journal(store), 's') }
  await runner.run(agentOf([[assistantMessage('Old.')]]), 'Before', theirs)
  await compactAround(() => runner.run(agentOf([[assistantMessage('Theirs.')]]), 'Meanwhile', theirs), {
    session,
    stream,
  })
  expect(textsOf(await session.getItems())).toEqual(['compaction', 'Mine.', 'Meanwhile', 'Theirs.'])
})

test('of two overlapping runs that both compact, the later fails and changes nothing', async () => {
  const session = new JournalSession(new Journal(memoryStore()), 's')
  const theirs = () => runner.run(agentOf([summarised('Theirs.')]), 'Meanwhile', { session })
  await expect(compactAround(theirs, { session })).rejects.toMatchObject({ code: 'JOURNAL_REPLACED' })
  expect(textsOf(await session.getItems())).toEqual(['compaction', 'Theirs.'])
})

test('a context that serves several runs leaves nothing summarised behind', async () => {
  const types = await expectAsInMemory(async (open) => {
    const [session, context] = [open(), new RunContext()]
    const agent = agentOf([[assistantMessage('1')], summarised('2'), [assistantMessage('3')], summarised('4')])
    for (const options of [{ context }, {}, {}, { context }]) await runner.run(agent, 'Go', { session, ...options })
  })
  expect(types).toEqual(['compaction', 'message'])
})

test.for([false, true])('a compaction keeps what was added during two pauses, with stream %s', async (stream) => {
  const store = memoryStore()
  const open = () => ({ session: new JournalSession(new Journal(store), 's'), stream })
  const run = (agent, input) =>
    runner.run(agent, input, open()).then(async (result) => (await result.completed, result))
  const steps = [callWeather, [functionCall('weather', {}, { callId: 'c2' })], summarised('Mine.')]
  const agent = agentOf(steps, { tools: [weather({ needsApproval: true })] })
  let result = await run(agent, 'Weather?')
  for (const input of ['1', '2']) {
    await run(agentOf([[assistantMessage('Theirs.')]]), input)
    const state = await RunState.fromString(agent, result.state.toString())
    state.approve(state.getInterruptions()[0])
    result = await run(agent, state)
  }
  expect(textsOf(await open().session.getItems())).toEqual(['compaction', 'Mine.', '1', 'Theirs.', '2', 'Theirs.'])
})

test.for([
  { stream: false, sameProcess: false },
  { stream: true, sameProcess: false },
  { stream: false, sameProcess: true },
])('a resumed run whose call was compacted away cannot compact, with %o', async ({ stream, sameProcess }) => {
  const store = memoryStore()
  const open = () => new JournalSession(new Journal(store), 's')
  const run = (agent, input, session = open()) =>
    runner.run(agent, input, { session, stream }).then(async (result) => (await result.completed, result))
  const agent = agentOf([callWeather, summarised('Mine.')], { tools: [weather({ needsApproval: true })] })
  const session = open()
  const paused = await run(agent, 'Weather?', session)
  await run(agentOf([summarised('B.')]), 'b')
  await run(agentOf([[assistantMessage('C.')]]), 'c')
  const state = sameProcess ? paused.state : await RunState.fromString(agent, paused.state.toString())
  state.approve(state.getInterruptions()[0])
  await expect(run(agent, state, sameProcess ? session : open())).rejects.toMatchObject({ code: 'SUFFIX_MISMATCH' })
  expect(textsOf(await open().getItems()).slice(0, 4)).toEqual(['compaction', 'B.', 'c', 'C.'])
})

test.for([false, true])('runs that share a context at once lose no item, with stream %s', async (stream) => {
  const options = { session: new JournalSession(new Journal(memoryStore()), 's'), context: new RunContext(), stream }
  const theirs = async () =>
    (await runner.run(agentOf([[assistantMessage('Theirs.')]]), 'Meanwhile', options)).completed
  await compactAround(theirs, options)
  expect(textsOf(await options.session.getItems())).toEqual(['compaction', 'Mine.', 'Meanwhile', 'Theirs.'])
})

test('of two runs that share a context and both compact, the later fails', async () => {
  const options = { session: new JournalSession(new Journal(memoryStore()), 's'), context: new RunContext() }
  const theirs = () => runner.run(agentOf([summarised('Theirs.')]), 'Meanwhile', options)
  await expect(compactAround(theirs, options)).rejects.toMatchObject({ code: 'SUFFIX_MISMATCH' })
  expect(textsOf(await options.session.getItems())).toEqual(['compaction', 'Theirs.'])
})

test("the SDK's compaction of a copy in memory keeps a turn that is stored meanwhile", async () => {
  const journal = new Journal(memoryStore())
  const turn = (input) =>
    runner.run(agentOf([[assistantMessage('OK')]]), input, { session: new JournalSession(journal, 's') })
  for (let count = 0; count < 10; count++) await turn('Early')
  const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 }
  const compact = () => turn('Late').then(() => ({ output: [{ type: 'compaction', encrypted_content: 'All' }], usage }))

  const session = new JournalSession(journal, 's')
  const underlyingSession = new MemorySession({ initialItems: await session.getItems() })
  const copy = new OpenAIResponsesCompactionSession({ underlyingSession, client: { responses: { compact } } })
  if (await copy.runCompaction()) await session.replaceHistoryWithCompaction(await copy.getItems())
  expect(await session.getItems()).toMatchObject([{ type: 'compaction' }, { content: 'Late' }, { role: 'assistant' }])
})
