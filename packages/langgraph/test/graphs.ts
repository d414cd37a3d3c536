import { createHash } from 'node:crypto'
import { AIMessage } from '@langchain/core/messages'
import {
  Annotation,
  DeltaChannel,
  interrupt,
  MessagesAnnotation,
  messagesDeltaReducer,
  StateGraph,
} from '@langchain/langgraph'
import { emptyCheckpoint } from '@langchain/langgraph-checkpoint'

export const on = (thread_id, more = {}) => ({ configurable: { thread_id, ...more } })

/** The same text for the same seed, and hard to compress. */
export const noise = (seed, length) =>
  createHash('shake256', { outputLength: length }).update(String(seed)).digest('base64').slice(0, length)

export const deltaState = (snapshotFrequency = 1000) =>
  Annotation.Root({ messages: () => new DeltaChannel(messagesDeltaReducer, { snapshotFrequency }) })

export const STATES = { plain: MessagesAnnotation, delta: deltaState(), 'delta with snapshots': deltaState(3) }

export const echo = ({ messages }) => ({ messages: [new AIMessage(`re: ${messages.at(-1).content}`)] })

export const oneNode = (state, node) => new StateGraph(state).addNode('node', node).addEdge('__start__', 'node')

export const chat = (checkpointer, state = MessagesAnnotation, node = echo) =>
  oneNode(state, node).compile({ checkpointer })

/** A subgraph asks for approval, and then the root answers. */
export function approval(checkpointer, state = MessagesAnnotation) {
  const ask = oneNode(state, () => ({ messages: [new AIMessage(`approved: ${interrupt('ok?')}`)] })).compile()
  return new StateGraph(state)
    .addNode('ask', ask)
    .addNode('answer', echo)
    .addEdge('__start__', 'ask')
    .addEdge('ask', 'answer')
    .compile({ checkpointer })
}

export const say = (graph, text, config) => graph.invoke({ messages: [{ role: 'user', content: text }] }, config)

export const textsOf = ({ messages }) => (messages ?? []).map(({ content }) => content)

export const textsAt = async (graph, config) => textsOf((await graph.getState(config)).values)

export async function all(iterable) {
  const items = []
  for await (const item of iterable) items.push(item)
  return items
}

export const threadOf = (journal, sessionId) => journal.thread({ sessionId, threadId: 'langgraph' })

export const eventsOf = async (journal, sessionId) => (await threadOf(journal, sessionId).read().toArray()).events

let version = 0
/** Stores a checkpoint with one channel. */
export function put(saver, config, value) {
  const versions = { value: ++version }
  const checkpoint = { ...emptyCheckpoint(), channel_values: { value }, channel_versions: versions }
  return saver.put(config, checkpoint, { source: 'loop', step: 0, parents: {} }, versions)
}

export const valueAt = async (saver, config) => (await saver.get(config)).channel_values.value
