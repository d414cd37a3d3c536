import { once } from 'node:events'
import { createServer } from 'node:http'
import { getRequestListener } from '@hono/node-server'
import { createHandler } from '@journal/http'
import { createClient } from '@journal/http/client'
import { Journal, memoryStore } from '@journal/memory'
import { createParser } from 'eventsource-parser'
import { onTestFinished } from 'vitest'

export const ID = { sessionId: 's', threadId: 't' }
export const EVENTS = '/sessions/s/threads/t/events'
export const at = (generation, sequenceNumber) => ({ generation, sequenceNumber })
export const notes = (...texts) => texts.map((text) => ({ type: 'NOTE', text }))
export const manyNotes = (count) => Array.from({ length: count }, (_, n) => ({ type: 'NOTE', n }))
export const collect = (texts, event) => [...texts, event.text]

/** A handler on a memory store, called with no socket between. `store.fault` makes its reads throw. */
export function setUp(options = {}, journalOptions = {}, clientOptions = {}) {
  const inner = memoryStore()
  const control: any = { fault: undefined }
  const store = new Proxy(inner, {
    get(target, name) {
      if (control.fault && (name === 'read' || name === 'head')) return () => Promise.reject(control.fault)
      return typeof target[name] === 'function' ? target[name].bind(target) : target[name]
    },
  })
  const journal = new Journal(store, journalOptions)
  onTestFinished(() => journal.close())
  const errors: any[] = []
  const handler = createHandler(journal, { authorize: () => true, onError: (error) => errors.push(error), ...options })
  const fetch = (url, init?) => handler(new Request(new URL(url, 'http://localhost'), init))
  const client = createClient({ url: 'http://localhost', fetch, ...clientOptions })
  return {
    journal,
    store: control,
    inner,
    thread: journal.thread(ID),
    remote: client.thread(ID),
    client,
    handler,
    errors,
    fetch,
    post: (body, type = 'application/json') =>
      fetch(EVENTS, { method: 'POST', headers: { 'content-type': type }, body: JSON.stringify(body) }),
    open: async (query = '', headers = {}) =>
      messagesOf(await fetch(EVENTS + query, { headers: { accept: 'text/event-stream', ...headers } })),
  }
}

/** `next()` gives the next message, or `undefined` at the end. `take(n)` gives n of them as "id name". */
export function messagesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader()
  onTestFinished(() => reader.cancel().catch(() => {}))
  const messages: any[] = []
  const parser = createParser({ onEvent: (message) => messages.push({ ...message, data: JSON.parse(message.data) }) })
  const stream = {
    response,
    text: '',
    cancel: () => reader.cancel(),
    async next() {
      while (messages.length === 0) {
        const { done, value } = await reader.read()
        if (done) return undefined
        stream.text += value
        parser.feed(value)
      }
      return messages.shift()
    },
    async take(count) {
      const taken: string[] = []
      while (taken.length < count) {
        const message = await stream.next()
        taken.push(message ? `${message.id ?? '-'} ${message.event}` : 'end')
      }
      return taken
    },
  }
  return stream
}

export const bridge = (handler) => getRequestListener(handler, { overrideGlobalObjects: false })

export async function listen(listener) {
  const server = createServer(listener).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const { port } = server.address() as any
  return { server, port, url: `http://127.0.0.1:${port}` }
}

export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It did not fail.')),
    (error) => error,
  )

export const refusalOf = async (response) => [response.status, (await response.json()).journalError.code]
