import { AbstractAgent } from '@ag-ui/client'
import { CopilotKitCore } from '@copilotkit/core'
import { Journal, memoryStore } from '@journal/memory'
import { from, lastValueFrom, toArray } from 'rxjs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Replay } from '../dist/replay.js'
import { JournalAgentRunner, request, say, user } from './setup.mjs'

const all = (events) => lastValueFrom(events.pipe(toArray()))
const sizeOf = (value) => JSON.stringify(value).length
const snapshotsIn = (events) => events.filter(({ type }) => type.endsWith('_SNAPSHOT') && type[0] !== 'A')
const messagesIn = (events) => events.map(({ messages, messageId }) => messages ?? messageId)

function setup(store = memoryStore()) {
  const journal = new Journal(store)
  onTestFinished(() => journal.close())
  const runner = new JournalAgentRunner(journal)
  const thread = journal.thread({ sessionId: 't', threadId: 'copilotkit' })
  return {
    thread,
    replay: () => all(runner.connect({ threadId: 't' })),
    /** The events are stored as they are, and may leave the run unfinished. */
    run: (runId, messages, events) => {
      async function runAgent(_input, { onEvent }) {
        for (const event of [{ type: 'RUN_STARTED', threadId: 't', runId }, ...events]) await onEvent({ event })
      }
      const agent = { runAgent, abortRun() {}, async detachActiveRun() {} }
      return all(runner.run({ ...request('t', runId, messages), agent }))
    },
  }
}

/** All that CopilotKit's client holds after these events. States are text, so that the order of keys counts. */
async function pageAfter(events) {
  class Replayed extends AbstractAgent {
    connect = () => from(JSON.parse(JSON.stringify(events)))
  }
  const agent = new Replayed({ agentId: 'default', threadId: 't' })
  const core = new CopilotKitCore({})
  core.addAgent__unsafe_dev_only({ id: 'default', agent })
  await vi.waitFor(() => expect(agent.subscribers).not.toEqual([]), { interval: 1 })
  await agent.connectAgent()
  return {
    state: JSON.stringify(agent.state),
    states: core
      .getRunIdsForThread('default', 't')
      .map((id) => [id, JSON.stringify(core.getStateByRun('default', 't', id))]),
    messages: agent.messages,
    runs: agent.messages.map(({ id }) => core.getRunIdForMessage('default', 't', id)),
    rawEvents: agent.messages.map(({ id }) => core.getRawEventForMessage('default', 't', id)),
  }
}

function* call(toolCallId, parentMessageId) {
  yield { type: 'TOOL_CALL_START', toolCallId, toolCallName: 'look', parentMessageId }
  yield { type: 'TOOL_CALL_END', toolCallId }
}
const calling = (id, callId) => ({
  id,
  role: 'assistant',
  toolCalls: [{ id: callId, type: 'function', function: { name: 'look', arguments: '{}' } }],
})

/** Makes up runs. The higher `oddness` is, the more often they go back to earlier messages or break off. */
function inventor(seed: number, oddness: number) {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647
  const pick = (items) => items[Math.floor(random() * items.length)]
  const isOdd = () => random() < oddness
  let count = 0
  const fresh = (kind) => `${kind}${count++}`
  const made = []
  const calls = []
  const listed = []
  const make = (message) => {
    made.push(message)
    if (!isOdd() && (!['reasoning', 'activity'].includes(message.role) || isOdd())) listed.push(message)
    return message
  }
  const idFor = (role) => (isOdd() && pick(made.filter((message) => message.role === role))?.id) || fresh(role)
  const output = () => (isOdd() ? 'Forwarded to client' : 'Found')
  const result = (toolCallId) => ({ id: fresh('tool'), role: 'tool', toolCallId, content: output() })
  const keys = ['a', 'b', '', '0', '7', '-', 'a/~b', 'constructor', 'prototype', 'length']
  const changed = (value, depth = 0) => {
    if (depth > 0 && (depth > 3 || random() < 0.2))
      return pick([null, 0, 'text', [], {}, [1, [2], {}], { b: 1, a: {} }])
    if (typeof value !== 'object' || value === null) return { a: value ?? 1 }
    const entries = Object.entries(value).flatMap(([key, item]) => {
      if (random() < 0.1) return []
      return [[key, random() < 0.5 ? item : changed(item, depth + 1)]]
    })
    if (random() < 0.6) entries.push([pick(keys), changed(undefined, depth + 1)])
    if (isOdd()) entries.reverse()
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries)
  }
  let data = {}

  function* answer(toolCallId) {
    const message = result(toolCallId)
    const messageId = random() < 0.5 ? message.id : fresh('tool')
    made.push({ ...message, id: messageId })
    make(isOdd() ? { ...message, content: output() } : message)
    yield { type: 'TOOL_CALL_RESULT', messageId, toolCallId, content: message.content }
  }
  function* messagesSnapshot() {
    const at = Math.floor(random() * listed.length)
    if (isOdd()) pick([() => listed.splice(at, 1), () => listed.push(pick(made)), () => listed.reverse()])()
    if (isOdd() && listed[at]?.role === 'user') listed[at] = { ...listed[at], content: fresh('edit') }
    const metadata = isOdd()
      ? { '@ag-ui/client': { authoritativeActivityTypes: pick([null, [], ['plan']]) } }
      : undefined
    const messages = [...new Map(listed.filter(Boolean).map((message) => [message.id, message])).values()]
    yield { type: 'MESSAGES_SNAPSHOT', messages, metadata }
  }
  function* stateSnapshot() {
    data = changed(data)
    const bulk = 'x'.repeat(500)
    yield { type: 'STATE_SNAPSHOT', snapshot: isOdd() ? pick([{}, [1], data]) : { bulk, data }, rawEvent: bulk }
  }
  const steps = [
    messagesSnapshot,
    stateSnapshot,
    function* text() {
      const { id } = make({ id: idFor('assistant'), role: 'assistant', content: 'Listed' })
      const [start, ...rest] = say(id, 'Streamed')
      if (isOdd()) return yield { type: 'TEXT_MESSAGE_CHUNK', messageId: id, delta: 'Chunk' }
      yield { ...start, rawEvent: { id } }
      if (isOdd()) yield* messagesSnapshot()
      yield* rest
    },
    function* tool() {
      const callId = fresh('call')
      calls.push(callId)
      const { id } = make(calling(idFor('assistant'), callId))
      if (!isOdd()) yield* call(callId, isOdd() ? undefined : id)
      if (random() < 0.8) yield* answer(callId)
      if (isOdd()) yield* answer(pick(calls))
    },
    function* reasoning() {
      const { id: messageId } = make({ id: idFor('reasoning'), role: 'reasoning', content: 'Listed' })
      yield { type: 'REASONING_MESSAGE_START', messageId, role: 'reasoning' }
      yield { type: 'REASONING_MESSAGE_CONTENT', messageId, delta: 'Hmm' }
      yield { type: 'REASONING_MESSAGE_END', messageId }
    },
    function* activity() {
      const activityType = pick(['plan', 'search'])
      const { id: messageId } = make({ id: idFor('activity'), role: 'activity', activityType, content: {} })
      if (!isOdd()) yield { type: 'ACTIVITY_SNAPSHOT', messageId, activityType, content: { count }, replace: !isOdd() }
    },
    function* unstreamed() {
      make({ id: fresh('system'), role: pick(['system', 'assistant']), content: 'Listed' })
      const delta = [
        pick([
          { op: 'add', path: '/bulk', value: count },
          { op: 'remove', path: '/data/a' },
        ]),
      ]
      if (isOdd()) yield { type: 'STATE_DELTA', delta }
    },
  ]

  return (runId) => {
    const messages = [make({ ...user('Hi', idFor('user')), ...(isOdd() && { subagentRunId: 'helper' }) })]
    if (calls.length > 0 && isOdd()) messages.push(make(result(calls.at(-1))))
    if (isOdd()) messages.push(make({ id: fresh('activity'), role: 'activity', activityType: 'plan', content: {} }))
    const events = []
    for (let left = random() * 4; left > 0; left--) events.push(...pick(steps)())
    if (!isOdd()) events.push(...stateSnapshot(), ...messagesSnapshot())
    if (isOdd()) events.length = Math.floor(random() * (events.length + 1))
    else events.push({ type: 'RUN_FINISHED', threadId: 't', runId })
    if (!events.at(-1)?.runId && random() < 0.5) events.push({ type: 'RUN_ERROR', message: 'Failed' })
    return [runId, messages, events] as const
  }
}

test('a page ends as it would after every stored event, whatever the snapshots hold', {
  timeout: 600_000,
}, async () => {
  vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => void vi.restoreAllMocks())
  let [stored, sent] = [0, 0]
  for (let seed = 1; seed <= Number(process.env.SEEDS ?? (process.env.JOURNAL_CI ? 2000 : 200)); seed++) {
    const { run, replay, thread } = setup()
    const invent = inventor(seed * 7919, [0.02, 0.06, 0.15][seed % 3])
    for (let index = 0; index < 6; index++) await run(...invent(`r${index}`))
    const whole = new Replay()
    const expected = (await thread.read().toArray()).events.flatMap((event) => whole.next(event))
    const events = await replay()
    // Every other page comes while the last run is still open.
    const end = seed % 2 === 0 ? -1 : undefined
    expect(await pageAfter(events.slice(0, end)), `seed ${seed}`).toEqual(await pageAfter(expected.slice(0, end)))
    // A page may send at any point of a replay.
    expect(messagesIn(events), `seed ${seed}`).toEqual(messagesIn(expected))
    stored += snapshotsIn(expected).length
    sent += snapshotsIn(events).length
  }
  expect(sent).toBeLessThan(stored * 0.9)
})

test('a replay reads a few times the chat and gives its state once, though each run has snapshots of all of it', async () => {
  const store = memoryStore()
  let bytesRead = 0
  const read = async (...given) => {
    const page = await store.read(...given)
    for (const { text } of page.frames) bytesRead += text.length
    return page
  }
  const { run, replay, thread } = setup({ ...store, read })
  const messages = []
  for (let index = 0; index < 60; index++) {
    const [runId, text] = [`r${index}`, `${index} `.repeat(1000)]
    const asked = [...messages, user('Hi', `u${index}`)]
    const found = { toolCallId: `c${index}`, content: 'Found' }
    messages.push(asked.at(-1), calling(`p${index}`, found.toolCallId), { id: `t${index}`, role: 'tool', ...found })
    messages.push({ id: `a${index}`, role: 'assistant', content: text })
    await run(runId, asked, [
      ...call(found.toolCallId, `p${index}`),
      // As in LangGraph's agent, the snapshot has the result under another id.
      { type: 'TOOL_CALL_RESULT', messageId: `streamed${index}`, ...found },
      ...say(`a${index}`, text),
      { type: 'STATE_SNAPSHOT', snapshot: { messages }, rawEvent: { messages } },
      { type: 'MESSAGES_SNAPSHOT', messages },
      { type: 'RUN_FINISHED', threadId: 't', runId },
    ])
  }
  // A run reads the same history, and the view is saved in the background.
  await vi.waitFor(async () => {
    bytesRead = 0
    await replay()
    expect(bytesRead).toBeLessThan(20 * sizeOf(messages))
  }, 30_000)
  const events = await replay()
  expect(sizeOf(events.filter(({ type }) => type.startsWith('STATE_')))).toBeLessThan(4 * sizeOf(messages))
  expect(snapshotsIn((await thread.read().toArray()).events.flatMap(({ event }) => event ?? []))).toHaveLength(120)
})
