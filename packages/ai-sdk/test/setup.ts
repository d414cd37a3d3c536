import { once } from 'node:events'
import { Journal, memoryStore } from '@journal/memory'
import { onTestFinished, vi } from 'vitest'

export const API = 'http://localhost/api/chat'
export const json = (value) => JSON.parse(JSON.stringify(value))
export const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 })
export const textOf = ({ parts }) => parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('')
export const chunksIn = async (response) =>
  (await response.text()).match(/(?<=^data: ){.*/gm).map((line) => JSON.parse(line))
export const outline = (messages) => messages.map((message) => `${message.role}: ${textOf(message)}`)

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } }
const streamed = (kind, deltas, end = {}) => [
  { type: `${kind}-start`, id: '0' },
  ...deltas.map((delta) => ({ type: `${kind}-delta`, id: '0', delta })),
  { type: `${kind}-end`, id: '0', ...end },
]

/** Parts of a model's stream. */
export const says = (...deltas) => streamed('text', deltas)
export const thinks = (...deltas) => streamed('reasoning', deltas, { providerMetadata: { mock: { signature: 's' } } })
export const calls = (toolName, id = `call-${toolName}`) => [
  { type: 'tool-input-start', id, toolName },
  ...['{"city":', '"Oslo"}'].map((delta) => ({ type: 'tool-input-delta', id, delta })),
  { type: 'tool-input-end', id },
  { type: 'tool-call', toolCallId: id, toolName, input: '{"city":"Oslo"}' },
]

/** A stream that holds back its chunks from `position` on, until `release` is called. */
export function gate(position) {
  let release, reach
  const released = new Promise((resolve) => (release = resolve))
  const reached = new Promise((resolve) => (reach = resolve))
  let count = 0
  const stream = new TransformStream({
    async transform(chunk, controller) {
      if (count++ === position) await Promise.all([reach(), released])
      controller.enqueue(chunk)
    },
  })
  return { stream, reached, release }
}

/**
 * Two server processes on one store. `steps` is what the model will say, `gates` holds up the next answers, and
 * `preludes` is what they do first.
 */
export function setup({ ai, MockModel, createChatHandler }, { answerOptions, ...options } = {}) {
  const store = memoryStore()
  const journals = [new Journal(store), new Journal(store, { events: {} })]
  onTestFinished(() => Promise.all(journals.map((journal) => journal.close())))
  const [steps, gates, errors, executed, signals, preludes] = [[], [], [], [], [], []]
  const model = new MockModel({
    async doStream() {
      const parts = steps.shift() ?? says('OK')
      const unified = parts.some(({ type }) => type === 'tool-call') ? 'tool-calls' : 'stop'
      return { stream: ReadableStream.from([...parts, { type: 'finish', finishReason: { unified }, usage }]) }
    },
  })
  const inputSchema = ai.jsonSchema({ type: 'object' })
  const execute = (_input, { toolCallId }) => (executed.push(toolCallId), { degrees: 7, at: new Date(0) })
  const tools = {
    weather: ai.tool({ inputSchema, execute }),
    book: ai.tool({ inputSchema, execute, needsApproval: true }),
    broken: ai.tool({ inputSchema, execute: () => Promise.reject(new Error('postgres://secret')) }),
    slow: ai.tool({
      inputSchema,
      execute: (_input, { abortSignal }) => (executed.push('slow'), once(abortSignal, 'abort')),
    }),
    locate: ai.tool({ inputSchema }),
    pay: ai.tool({ inputSchema, needsApproval: true }),
  }
  async function answer({ messages, signal, recordUsage }) {
    signals.push(signal)
    await preludes.shift()?.()
    const result = ai.streamText({
      model,
      tools,
      messages: await ai.convertToModelMessages(messages),
      allowSystemInMessages: true,
      abortSignal: signal,
      stopWhen: ai.stepCountIs(5),
      onLanguageModelCallEnd: recordUsage,
      onError() {},
    })
    if (!answerOptions && gates.length === 0) return result
    const stream = result.toUIMessageStream(answerOptions)
    return gates.length > 0 ? stream.pipeThrough(gates.shift().stream) : stream
  }
  const [server, other] = journals.map((journal) =>
    createChatHandler(journal, {
      authorize: () => true,
      answer,
      clientTools: ['locate', 'pay'],
      onError: (error) => errors.push(error),
      ...options,
    }),
  )
  const stored = async () => (await other(new Request(`${API}/c/messages`))).json()

  /** The stock client, as `useChat` makes it. */
  function page(messages = [], init = {}, handler = server) {
    const state = {
      status: 'ready',
      messages,
      snapshot: (value) => structuredClone(value),
      pushMessage: (message) => (state.messages = [...state.messages, structuredClone(message)]),
      replaceMessage: (index, message) => (state.messages = state.messages.with(index, structuredClone(message))),
    }
    const transport = new ai.DefaultChatTransport({ api: API, fetch: (url, init) => handler(new Request(url, init)) })
    return new (class extends ai.AbstractChat {})({ id: 'c', state, transport, ...init })
  }

  return {
    store,
    server,
    other,
    steps,
    errors,
    executed,
    signals,
    preludes,
    stored,
    page,
    journal: journals[0],
    thread: journals[0].thread({ sessionId: 'c', threadId: 'main' }),
    reload: async (init?) => page(await stored(), init, other),
    stop: async () => (await other(new Request(`${API}/c/stream`, { method: 'DELETE' }))).json(),
    prompt: () => model.doStreamCalls.at(-1).prompt,
    post: (body) =>
      server(
        new Request(API, {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body: JSON.stringify({ id: 'c', ...body }),
        }),
      ),
    holdAt(position) {
      gates.push(gate(position))
      return gates.at(-1)
    },
  }
}
