import { agentEvents } from '@journal/agent'
import { createChatHandler, loadMessages } from '@journal/ai-sdk'
import { Journal, memoryStore } from '@journal/memory'
import { DefaultChatTransport, readUIMessageStream } from 'ai'
import { expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { API, json } from './setup.js'

const CROWD = 40
const text = (id, delta, more = {}) => ({ type: 'text-delta', id, delta, ...more })
const isDelta = ({ type }) => type.endsWith('_DELTA')

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

/** Time passes evenly, since a crowd would break up at a stall of the machine. */
function useEvenClock() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'] })
  let isOver = false
  const ticking = (async () => {
    while (!isOver) await vi.advanceTimersByTimeAsync(2)
  })()
  onTestFinished(async () => {
    isOver = true
    await ticking
    vi.useRealTimers()
  })
}

async function assembled(stream) {
  let last
  for await (const message of readUIMessageStream({ stream, terminateOnError: true })) last = message
  return json(last.parts)
}

/** Other chats stream until the test ends. `ask` gives what the sender sees of one more, whose chunks come all at once. */
async function setup(others, options = {}) {
  useEvenClock()
  const journal = new Journal(memoryStore(), options)
  const answers = new Map()
  const errors = []
  const handler = createChatHandler(journal, {
    authorize: () => true,
    answer: ({ thread }) => ReadableStream.from(answers.get(thread.sessionId)),
    onError: (error) => errors.push(error),
  })
  const transport = new DefaultChatTransport({ api: API, fetch: (url, init) => handler(new Request(url, init)) })
  function ask(chatId, chunks) {
    answers.set(chatId, chunks)
    const messages = [{ id: 'u', role: 'user', parts: [{ type: 'text', text: 'Hi' }] }]
    return transport.sendMessages({ chatId, messages, trigger: 'submit-message' }).then(assembled)
  }
  let [isOver, streaming] = [false, 0]
  async function* endless() {
    yield { type: 'text-start', id: '0' }
    for (streaming++; !isOver; await sleep(10)) yield text('0', 'la ')
    yield { type: 'text-end', id: '0' }
  }
  const crowd = Array.from({ length: others }, (_, n) => ask(`other ${n}`, endless()))
  onTestFinished(async () => {
    isOver = true
    await Promise.all(crowd)
    await journal.close()
  })
  // A crowd is counted over a fifth of a second.
  do await sleep(500)
  while (streaming < others)
  const thread = journal.thread({ sessionId: 'c', threadId: 'main' })
  const deltas = async () => (await thread.read().toArray()).events.filter((event) => isDelta(event) && event.text)
  return { thread, errors, deltas, ask: (chunks) => ask('c', chunks) }
}

const MIXED = [
  { type: 'reasoning-start', id: 'a' },
  { type: 'text-start', id: 'a' },
  { type: 'text-start', id: 'b' },
  ...['Hm', 'm'].map((delta) => ({ type: 'reasoning-delta', id: 'a', delta })),
  ...['One', ' \ud83d', '\ude00'].map((delta) => text('a', delta)),
  ...['Two', ' too'].map((delta) => text('b', delta)),
  text('b', ' signed', { providerMetadata: { mock: { signature: 's' } } }),
  text('b', ' after'),
  text('a', ' again'),
  ...['x', 'y'].map((toolCallId) => ({ type: 'tool-input-start', toolCallId, toolName: 'weather' })),
  ...['x', 'y'].flatMap((toolCallId) =>
    ['{"n":', '1}'].map((inputTextDelta) => ({ type: 'tool-input-delta', toolCallId, inputTextDelta })),
  ),
  ...['x', 'y'].map((toolCallId) => ({
    type: 'tool-input-available',
    toolCallId,
    toolName: 'weather',
    input: { n: 1 },
  })),
  { type: 'reasoning-end', id: 'a' },
  { type: 'text-end', id: 'a' },
  { type: 'text-end', id: 'b' },
]

test('in a crowd, neighbouring deltas of one part share an event, and the answer is the same', async () => {
  const { thread, ask, deltas } = await setup(CROWD)
  const parts = await assembled(ReadableStream.from(MIXED))
  expect(await ask(MIXED)).toEqual(parts)
  expect((await loadMessages(thread)).at(-1).parts).toEqual(parts)
  const stored = (await deltas()).map(({ text }) => text)
  expect(stored).toEqual(['Hmm', 'One 😀', 'Two too', ' signed', ' after', ' again', '{"n":1}', '{"n":1}'])
})

test('without a crowd, each delta is an event', async () => {
  const { ask, deltas } = await setup(2)
  await ask(MIXED)
  expect(await deltas()).toHaveLength(MIXED.filter(({ type }) => type.endsWith('-delta')).length)
})

const onePart = (deltas) => [
  { type: 'text-start', id: '0' },
  ...deltas.map((delta) => text('0', delta)),
  { type: 'text-end', id: '0' },
]

test.each(['maxEventBytes', 'maxAppendBytes'])('deltas that share an event stay within %s', async (limit) => {
  const { ask, deltas } = await setup(CROWD, { limits: { [limit]: 2000 } })
  const [{ text }] = await ask(onePart(Array(300).fill('\0'.repeat(10))))
  expect(text).toBe('\0'.repeat(3000))
  const stored = await deltas()
  expect(stored.length).toBeLessThan(100)
  expect(Math.max(...stored.map((event) => JSON.stringify(event.text).length))).toBeLessThan(2000)
})

test('in a crowd, a delta that is not text is refused as ever', async () => {
  const { ask, deltas, errors } = await setup(CROWD)
  await expect(ask(onePart(['Kept', 7, ' lost']))).rejects.toThrow('An error occurred.')
  expect(await deltas()).toMatchObject([{ text: 'Kept' }])
  await expect.poll(() => errors).toMatchObject([{ code: 'INVALID_EVENT' }])
})

test.each([
  ["the agent's own", agentEvents.TEXT_DELTA, 1],
  ["the application's", z.looseObject({ text: z.string().max(4) }), 3],
])('in a crowd, what is stored can be read with %s schema for a delta', async (_, TEXT_DELTA, count) => {
  const { ask, deltas } = await setup(CROWD, { events: { ...agentEvents, TEXT_DELTA } })
  await ask(onePart(['One ', 'two ', 'six.']))
  expect(await deltas()).toHaveLength(count)
})
