// The routes that stream an answer. Each is called in its own process, with no socket between it and its reader.
import { createChatHandler } from '@journal/ai-sdk'
import type { Journal } from '@journal/core'
import { createUIMessageStreamResponse, type UIMessageChunk } from 'ai'
import type { Place } from '../../harness/backend.js'
import type { Driver, Event } from '../stores/log.js'
import { type PacedAnswer, question } from './model.js'

/** Sends a question, and tells `onTokens` how many tokens have arrived after each piece of the response. */
export type Route = (chatId: string, answer: PacedAnswer, onTokens: (count: number) => void) => Promise<void>

const decoder = new TextDecoder()

async function drain(response: Response, each: (text: string) => void): Promise<void> {
  if (!response.ok) throw new Error(await response.text())
  const reader = response.body!.getReader()
  for (let next = await reader.read(); !next.done; next = await reader.read()) each(decoder.decode(next.value))
}

export function journalRoute(journal: Journal, onAuthorize = () => {}): Route {
  const answers = new Map<string, ReadableStream<UIMessageChunk>>()
  const handler = createChatHandler(journal, {
    authorize: () => (onAuthorize(), true),
    answer: ({ thread }) => answers.get(thread.sessionId)!,
  })
  return async (id, { stream, arrived }, onTokens) => {
    answers.set(id, stream)
    const body = JSON.stringify({ id, messages: [question()] })
    const request = new Request('http://localhost/chat', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    })
    await drain(await handler(request), (text) => onTokens(arrived(text)))
    answers.delete(id)
  }
}

/** The AI SDK's own response, which stores nothing. */
export const bareRoute: Route = (_, { stream, arrived }, onTokens) =>
  drain(createUIMessageStreamResponse({ stream }), (text) => onTokens(arrived(text)))

/** The SDK's response goes through a peer's store. What comes during one append shares the next, as with ours. */
export async function peerRoute(driver: Driver, place: Place): Promise<Route> {
  const peer = await driver.open(place, 2)
  return async (chatId, { stream, arrived }, onTokens) => {
    const log = await peer.thread(chatId, true)
    const done = new AbortController()
    const reading = log.observe!((pieces) => {
      const text = (pieces as unknown as string[]).join('')
      onTokens(arrived(text))
      if (text.includes('[DONE]')) done.abort()
    }, done.signal)
    const pending: string[] = []
    let writing: Promise<unknown> = Promise.resolve()
    await drain(createUIMessageStreamResponse({ stream }), (text) => {
      if (pending.push(text) === 1) writing = writing.then(() => log.append(pending.splice(0) as unknown as Event[]))
    })
    await Promise.all([writing, reading])
  }
}
