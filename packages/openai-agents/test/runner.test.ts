import { Journal, memoryStore } from '@journal/memory'
import { Agent, MemorySession, Runner, RunState, setTracingDisabled, tool } from '@openai/agents-core'
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents-core/testing'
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
