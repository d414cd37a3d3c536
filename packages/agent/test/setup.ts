import { textMessage } from '@journal/agent'
import { Journal, memoryStore } from '@journal/memory'
import { expect, onTestFinished } from 'vitest'

export const KEY = { sessionId: 's', threadId: 't' }

/** A thread, and the same thread as another process sees it. */
export function setup(options?) {
  const store = memoryStore()
  const [journal, other] = [new Journal(store, options), new Journal(store)]
  onTestFinished(() => journal.close().then(() => other.close()))
  const threadNamed = (threadId) => journal.thread({ ...KEY, threadId })
  return { store, journal, thread: journal.thread(KEY), rival: other.thread(KEY), threadNamed }
}

export const user = (messageId) => textMessage('user', `${messageId} says`, { messageId })
export const assistant = (messageId) => textMessage('assistant', `${messageId} says`, { messageId })
export const delta = (messageId, text, more = {}) => ({ type: 'TEXT_DELTA', messageId, text, ...more })
export const call = (messageId, callId) => ({
  type: 'TOOL_CALL_END',
  messageId,
  callId,
  name: 'read',
  argsJson: '{"a":1}',
})
export const result = (callId) => ({ type: 'TOOL_CALL_RESULT', callId, result: `${callId} gave` })
export const eventsOf = async (thread) => (await thread.read().toArray()).events
export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It did not fail.')),
    (error) => error,
  )
export const outline = ({ messages }) =>
  messages.map(
    ({ role, parts }) => `${role}: ${parts.map((part) => part.text ?? `${part.type} ${part.callId}`).join(', ')}`,
  )

/** What providers insist on. */
export function expectAcceptable({ messages }) {
  const problems = []
  const callIds = new Set()
  const idsOf = (message, type) => message?.parts.filter((part) => part.type === type).map((part) => part.callId) ?? []
  for (const [index, message] of messages.entries()) {
    const calls = idsOf(message, 'tool-call')
    if (message.parts.length === 0 || message.parts.some((part) => part.type === 'text' && !part.text.trim()))
      problems.push(`${index} is empty`)
    if (JSON.stringify(calls) !== JSON.stringify(idsOf(messages[index + 1], 'tool-result')))
      problems.push(`${index} is unpaired`)
    if (calls.length > 0 && message.role !== 'assistant') problems.push(`${index} may not call`)
    for (const id of calls) if (callIds.size === callIds.add(id).size) problems.push(`${id} is repeated`)
    if (message.parts.some((part) => part.text?.isWellFormed() === false))
      problems.push(`${index} has half a surrogate`)
  }
  if (messages[0]?.role === 'tool') problems.push('it starts with a result')
  expect(problems).toEqual([])
}
