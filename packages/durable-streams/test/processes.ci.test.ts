import { fork } from 'node:child_process'
import { once } from 'node:events'
import { stream } from '@durable-streams/client'
import { createStorage } from '@journal/stores'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { JSON_TYPE, producer, statusesOf } from './caller.js'

describe.each(['sqlite', 'postgres'])('servers in separate processes on %s', (kind) => {
  let storage, servers, one, two, doomed
  beforeAll(async () => {
    storage = await createStorage(kind)
    const start = async () => {
      const child = fork(new URL('server.mjs', import.meta.url), [JSON.stringify(storage.location)], { execArgv: [] })
      const [url] = await once(child, 'message')
      const send = (method) => (path, value?, headers?) =>
        fetch(url + path, { method, body: JSON.stringify(value), headers: { ...JSON_TYPE, ...headers } })
      const read = async (path) => (await stream({ url: url + path, live: false })).json()
      return { child, url, put: send('PUT'), post: send('POST'), read }
    }
    ;[one, two, doomed] = servers = await Promise.all([start(), start(), start()])
  })
  afterAll(async () => {
    for (const { child } of servers) child.kill('SIGKILL')
    await storage.dispose()
  })
  const upTo = (length) => Array.from({ length }, (_, index) => index)

  test('producers that go on at another server after SIGKILL lose nothing and repeat nothing', async () => {
    await one.put('/killed')
    const reading = (async () => {
      const seen = []
      for await (const message of (await stream({ url: `${two.url}/killed`, live: 'sse' })).jsonStream())
        seen.push(message)
      return seen
    })()
    const ids = ['a', 'b', 'c', 'd']
    const produce = async (id) => {
      for (const seq of upTo(40)) {
        const send = ({ post }) => post('/killed', { id, seq }, producer(id, 0, seq))
        if (id === 'a' && seq === 20) doomed.child.kill('SIGKILL')
        expect([200, 204]).toContain((await send(doomed).catch(() => send(one))).status)
      }
    }
    await Promise.all(ids.map(produce))
    await one.post('/killed', undefined, { 'stream-closed': 'true' })
    const stored = await one.read('/killed')
    for (const id of ids) expect(stored.filter((message) => message.id === id).map(({ seq }) => seq)).toEqual(upTo(40))
    expect(await reading).toEqual(stored)
  })

  test('an append that is sent to both servers at once is stored once', async () => {
    await Promise.all([one.put('/twice'), two.put('/twice')])
    for (const seq of upTo(30)) {
      const headers = seq % 2 ? producer('p', 0, (seq - 1) / 2) : { 'stream-seq': String(100 + seq) }
      const statuses = await statusesOf(...[one, two].map(({ post }) => post('/twice', seq, headers)))
      expect(new Set(statuses)).toEqual(new Set(seq % 2 ? [200, 204] : [204, 409]))
    }
    expect(await two.read('/twice')).toEqual(upTo(30))
  })

  test('appends that race with a close are stored before it, or refused', async () => {
    await one.put('/closing')
    const accepted = []
    const write = async (first) => {
      for (let n = first; (await one.post('/closing', n)).ok; n += 4) {
        if (accepted.push(n) === 20) void two.post('/closing', 'end', { 'stream-closed': 'true' })
      }
    }
    await Promise.all(upTo(4).map(write))
    const stored = await two.read('/closing')
    expect([stored.pop(), stored.length, new Set(stored)]).toEqual(['end', accepted.length, new Set(accepted)])
  })
})
