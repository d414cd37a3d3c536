import { once } from 'node:events'
import { expect, onTestFinished } from 'vitest'
import { API, json, until } from './setup.js'

/** What `useJournalChat` holds, on the stock client. `net` breaks its connection, and notes its traffic. */
export async function openTab({ JournalChat }, app, { server = app.server, pageSize = 50, ...init } = {}) {
  const net = {
    isOnline: true,
    losesResponses: false,
    hasOneConnection: false,
    paths: [],
    posts: [],
    received: 0,
    waiting: 0,
    delay: Promise.resolve(),
  }
  let posted
  async function fetch(url, request) {
    if (request.method === 'POST') {
      net.waiting++
      await net.delay
      net.waiting--
    }
    if (request.method === 'DELETE' && net.hasOneConnection) await once(posted, 'abort')
    net.paths.push(new URL(url).pathname.split('/').at(-1))
    if (!net.isOnline) throw new TypeError('Failed to fetch')
    if (request.method === 'POST') {
      net.posts.push(request.body)
      posted = request.signal
    }
    const response = await server(new Request(url, request))
    if (net.losesResponses && request.method === 'POST') throw new TypeError('Failed to fetch')
    const wire = new TransformStream({
      transform: (bytes, out) => {
        net.received += bytes.length
        return net.isOnline ? out.enqueue(bytes) : out.error(new TypeError('network error'))
      },
    })
    return new Response(response.body?.pipeThrough(wire), response)
  }
  const options = { id: 'c', api: API, fetch, pageSize, sendAutomaticallyWhen: init.sendAutomaticallyWhen }
  const tab = new JournalChat(options, (own) => app.page([], { ...init, ...own }))
  const close = tab.start()
  onTestFinished(close)
  await until(() => expect(tab.state.isLoading).toBe(false))
  return Object.assign(tab, { net, close })
}

export function agree(app, ...tabs) {
  return until(async () => {
    const stored = await app.stored()
    for (const { chat, state } of tabs) expect([json(chat.messages), state.answering]).toEqual([stored, false])
  })
}
