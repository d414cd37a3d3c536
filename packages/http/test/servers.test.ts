import { once } from 'node:events'
import { connect } from 'node:net'
import { createClient } from '@journal/http/client'
import { waitFor } from '@journal/testkit'
import express from 'express'
import { Hono } from 'hono'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { bridge, EVENTS, ID, listen, notes, setUp } from './setup.ts'

const BASE = '/api/sessions'
const SERVERS = {
  Node: { basePath: BASE, mount: bridge },
  Hono: { mount: (handler) => bridge(new Hono().mount(BASE, handler).fetch) },
  Express: { mount: (handler) => express().use(BASE, bridge(handler)) },
}
const IDS = [
  '..',
  '.',
  '~..',
  '~~.',
  '~',
  '...',
  'a/b',
  '../x',
  '%',
  '%2F',
  '%2e%2e',
  'a b+c',
  '?#&',
  '\\',
  '😀',
  'events',
]

describe.for(Object.entries(SERVERS))('%s', ([, { basePath, mount }]) => {
  async function start(options) {
    const context = setUp({ basePath, write: { types: ['NOTE'] }, ...options })
    const { url, port } = await listen(mount(context.handler))
    return { ...context, port, client: createClient({ url: url + BASE }) }
  }

  test('awkward ids are written, read, observed and listed', async () => {
    const { journal, client } = await start({})
    for (const id of IDS) {
      const remote = client.thread({ sessionId: id, threadId: id })
      const { events } = await remote.append(notes(id))
      expect(events).toMatchObject([{ sessionId: id, threadId: id, threadSequenceNumber: 1 }])
      expect((await remote.read().toArray()).events).toEqual(events)
      const batches = remote.observe()
      expect((await batches.next()).value.events).toEqual(events)
      await batches.return()
      expect(await client.threads({ sessionId: id }).toArray()).toMatchObject([{ threadId: id }])
    }
    expect(await journal.sessions().toArray()).toHaveLength(IDS.length)
  })

  test('a live event arrives at once, and leaving frees the stream', async () => {
    const signals: any[] = []
    const { thread, client } = await start({ whileStreaming: (_, { signal }) => signals.push(signal) })
    const large = '😀'.repeat(1_000_000)
    for await (const batch of client.thread(ID).observe({ onCaughtUp: () => void thread.append(notes(large)) })) {
      expect([batch.delivery, batch.events[0].text === large]).toEqual(['live', true])
      break
    }
    await waitFor(() => signals[0].aborted)
  })

  test('a body over the limit is refused', async () => {
    const { client } = await start({ write: { types: ['NOTE'], maxBodyBytes: 100 } })
    await expect(client.thread(ID).append(notes('x'.repeat(20_000)))).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' })
  })

  test('a stalled client is sent no more than its socket holds, and is dropped', async () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
    onTestFinished(() => logged.mockRestore())
    const signals: any[] = []
    let encoded = 0
    const { thread, port } = await start({
      limits: { heartbeatMs: 50, stallTimeoutMs: 300 },
      whileStreaming: (_, { signal }) => signals.push(signal),
      redact(event) {
        encoded++
        return event
      },
    })
    await thread.append(notes(...Array(500).fill('x'.repeat(100_000))))
    const socket = connect(port, '127.0.0.1').on('error', () => {})
    socket.write(`GET ${BASE}${EVENTS} HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\n\r\n`)
    await waitFor(() => signals[0]?.aborted)
    expect(encoded).toBeLessThan(250)
    await once(socket.resume(), 'close')
  })
})

test('behind a body parser, an append fails with the reason', async () => {
  const { url } = await listen(express().use(express.json(), bridge(setUp({ write: { types: ['NOTE'] } }).handler)))
  await expect(createClient({ url }).thread(ID).append(notes('a'))).rejects.toThrow('body parser')
})
