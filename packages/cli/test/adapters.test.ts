// Threads that the adapters themselves write.
import { journalSessionStore } from '@journal/claude-agent-sdk'
import { JournalSaver } from '@journal/langgraph'
import { memoryStore } from '@journal/memory'
import { JournalSession } from '@journal/openai-agents'
import { Journal } from '@journal/sqlite'
import { expect, test } from 'vitest'
import { JournalAgentRunner, request, user, verified } from '../../copilotkit/test/setup.mjs'
import {
  all,
  approval,
  chat,
  eventsOf as graphEventsOf,
  noise,
  on,
  oneNode,
  STATES,
  say,
  textsAt,
} from '../../langgraph/test/graphs.js'
import { searchTextOf } from '../dist/transcript/text.js'
import { Transcript } from '../dist/transcript/transcript.js'
import { eventsOf, workspace } from './fixtures.js'
import { CLAUDE_CODE, OPENAI, sampleOf } from './logs.js'

function rowsOf(events, serverOnly = true) {
  const transcript = new Transcript({ serverOnly })
  for (const event of events) transcript.add(event)
  return transcript.rows()
}

const said = (events) => rowsOf(events).map(searchTextOf)

test("an AI SDK chat has its tools' results, its endings and its approvals", () => {
  const texts = said(sampleOf('ai-sdk', 'chat-1.jsonl').filter(({ eventId }) => eventId))
  expect(texts.join('|')).toMatch(
    /user\nQuestion two\|assistant\nLet me look.\nweather\n.*"degrees":7.*Run interrupted.*Approval requested/s,
  )
})

test('a CopilotKit thread has each message once, though every run is sent them all', async () => {
  const journal = new Journal(memoryStore())
  const runner = new JournalAgentRunner(journal)
  await verified(runner.run(request('t', 'r1', [user('Hi')])))
  async function* script() {
    yield { type: 'TOOL_CALL_CHUNK', toolCallId: 'c', toolCallName: 'sh', delta: '{}' }
    yield { type: 'TOOL_CALL_RESULT', messageId: 'm', toolCallId: 'c', content: '9%' }
  }
  const history = [user('Hi'), { id: 'answer-r1', role: 'assistant', content: 'You said: Hi' }, user('Disk?')]
  await verified(runner.run(request('t', 'r2', history, { script })))
  expect(said(await eventsOf(journal.thread({ sessionId: 't', threadId: 'copilotkit' })))).toEqual([
    'user\nHi',
    'assistant\nYou said: Hi',
    'user\nDisk?',
    'assistant\nsh\n{}\n9%',
  ])
})

test('a session of the Claude Agent SDK is found under its project key', async () => {
  const { open, journal } = workspace()
  await journalSessionStore(open()).append({ projectKey: '-home-me-app', sessionId: 's' }, CLAUDE_CODE)
  const { stdout } = await journal(
    'show sqlite:a.db s main --namespace claude-agent-sdk --namespace -home-me-app --server-only',
  )
  expect(stdout).toMatch(/^user .*Is the disk full.*> sh .*< error: df/s)
})

test('an OpenAI session reads as what getItems gives, after pops too', async () => {
  const journal = new Journal(memoryStore())
  const thread = journal.thread({ sessionId: 's', threadId: 'openai-agents' })
  const session = new JournalSession(journal, 's')
  await session.addItems(OPENAI.slice(0, -1).map((event) => event.serverOnly.item))
  await session.popItem()
  await session.popItem()
  await session.addItems([{ role: 'user', content: 'Well?' }])
  expect(said(await eventsOf(thread)).filter((text) => !text.startsWith('Removed'))).toEqual([
    'user\nIs the disk full?',
    'assistant\nsh\n{}',
    'user\nWell?',
  ])
})

test.each(Object.keys(STATES))('a graph with %s state reads as its own state, after a fork too', async (name) => {
  const journal = new Journal(memoryStore())
  const graph = chat(new JournalSaver(journal), STATES[name])
  const expectSame = async () => {
    const texts = rowsOf(await graphEventsOf(journal, 't')).flatMap(({ message }) => message?.parts[0].text ?? [])
    expect(texts).toEqual(await textsAt(graph, on('t')))
  }
  for (const seed of [1, 2, 3]) await say(graph, noise(seed, 600), on('t')).then(expectSame)
  const { config } = (await all(graph.getStateHistory(on('t')))).findLast(({ next }) => next.length === 0)
  await say(graph, 'another way', config).then(expectSame)
})

test.each(Object.keys(STATES))(
  'a graph with %s state, read from its middle, ends at its newest messages',
  async (name) => {
    const journal = new Journal(memoryStore())
    const graph = chat(new JournalSaver(journal), STATES[name])
    const turn = (seed) => say(graph, `${seed} ${noise(seed, 600)}`, on('t'))
    for (const seed of [1, 2, 3, 4]) await turn(seed)
    const start = (await graphEventsOf(journal, 't')).length
    // The first few messages may rest on text from before the start.
    const expectNewest = async () => {
      const rows = rowsOf((await graphEventsOf(journal, 't')).slice(start))
      const titles = rows.map((row) => row.message?.parts[0].text ?? row.title)
      const shown = titles.filter((text) => text !== 'Not shown')
      const texts = await textsAt(graph, on('t'))
      expect(titles).toHaveLength(texts.length - 8)
      expect(shown).toEqual(texts.filter((text) => shown.includes(text)))
      expect(titles.slice(-4)).toEqual(texts.slice(-4))
    }
    for (const seed of [5, 6, 7, 8, 9, 10, 11]) await turn(seed)
    const { messages } = await turn(12)
    await expectNewest()
    await graph.updateState(on('t'), { messages: [{ role: 'assistant', id: messages.at(-1).id, content: 'Edited' }] })
    await expectNewest()
    for (const seed of [13, 14]) await turn(seed).then(expectNewest)
  },
)

/** Has two turns, and gives a function that reads the thread without the first. */
async function readerFromSecondTurn(journal, graph) {
  await say(graph, 'One', on('t'))
  const start = (await graphEventsOf(journal, 't')).length
  await say(graph, 'Two', on('t'))
  return async () => said((await graphEventsOf(journal, 't')).slice(start))
}

test.each(Object.keys(STATES))('a graph with %s state, read from its middle, says what it leaves out', async (name) => {
  const journal = new Journal(memoryStore())
  const answer = ({ messages }) => ({ messages: [{ role: 'assistant', content: noise(0, 900) + messages.length }] })
  const graph = chat(new JournalSaver(journal), STATES[name], answer)
  const read = await readerFromSecondTurn(journal, graph)
  expect(await read()).toEqual(['user\nTwo', 'Not shown\nWhat was said here rests on earlier events'])
  for (const text of ['Three', 'Four', 'Five']) await say(graph, text, on('t'))
  expect(await read()).toHaveLength(8)
})

test.each(Object.keys(STATES))('a graph with %s state says what it leaves out beside a parallel task', async (name) => {
  const journal = new Journal(memoryStore())
  const saying = (content) => ({ messages: [{ role: 'assistant', content }] })
  const graph = oneNode(STATES[name], () => saying('Yes'))
    .addNode('long', ({ messages }) => saying(noise(0, 900) + messages.length))
    .addEdge('__start__', 'long')
    .compile({ checkpointer: new JournalSaver(journal) })
  const read = await readerFromSecondTurn(journal, graph)
  expect(await read()).toEqual(['user\nTwo', 'assistant\nYes', 'Not shown\nWhat was said here rests on earlier events'])
})

test("what a graph's own serializer wrote is not said to rest on earlier events", async () => {
  const journal = new Journal(memoryStore())
  const json = new JournalSaver(journal).serde
  const serde = {
    dumpsTyped: async (value) => ['own', (await json.dumpsTyped(value))[1]],
    loadsTyped: (_, bytes) => json.loadsTyped('json', bytes),
  }
  const graph = chat(new JournalSaver(journal, { serde }))
  for (const text of ['One', noise(0, 900)]) await say(graph, text, on('t'))
  const events = await graphEventsOf(journal, 't')
  expect(said(events.slice(1))).toEqual(said(events))
})

test("a graph's interrupts and errors are noted, and none of it shows without the flag", async () => {
  const journal = new Journal(memoryStore())
  const saver = new JournalSaver(journal)
  await say(approval(saver), 'Pay it', on('t'))
  const failing = chat(saver, STATES.plain, () => Promise.reject(new Error('No funds')))
  await expect(say(failing, 'Again', on('t'))).rejects.toThrow('No funds')
  const events = await graphEventsOf(journal, 't')
  expect(said(events)).toEqual(['user\nPay it', 'Interrupted\nok?', 'user\nAgain', 'Error\nNo funds'])
  expect(rowsOf(events, false)).toMatchObject([{ kind: 'hidden', at: 1, last: events.length }])
})

test('a graph with no messages shows its checkpoints as JSON', async () => {
  const journal = new Journal(memoryStore())
  const checkpoint = {
    v: 4,
    id: 'a',
    ts: '',
    channel_values: { total: 7 },
    channel_versions: { total: 1 },
    versions_seen: {},
  }
  await new JournalSaver(journal).put(on('t'), checkpoint, { source: 'input', step: 0, parents: {} }, { total: 1 })
  expect(rowsOf(await graphEventsOf(journal, 't'))).toMatchObject([{ kind: 'event' }])
})

test("tail reads a graph's newest message, which rests on earlier events", async () => {
  const { open, journal } = workspace()
  const graph = chat(new JournalSaver(open()))
  for (const text of [noise(1, 2000), 'Last']) await say(graph, text, on('s'))
  const { stdout } = await journal('tail sqlite:a.db s langgraph -n 2')
  expect(stdout.match(/ (user|assistant) .*/g)).toEqual([' assistant  re: Last'])
})
