import { textMessage, transcript, transcriptProjection } from '@journal/agent'
import { createClient } from '@journal/http/client'
import { waitFor } from '@journal/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { at, bridge, collect, EVENTS, ID, listen, manyNotes, notes, setUp } from './setup.ts'

const through = (fetch, options = {}) => createClient({ url: '', fetch, ...options }).thread(ID)

function project(remote, reducer = collect, options = {}) {
  const live = remote.projectLive(reducer, () => [], options)
  onTestFinished(() => live.close())
  return live
}

/** Ends the body after so many bytes, politely or not. */
function cut(response, bytes, isAbrupt) {
  let left = bytes
  function transform(chunk, controller) {
    controller.enqueue(chunk.subarray(0, left))
    left -= chunk.length
    if (left <= 0) controller.terminate()
  }
  const flush = () => (isAbrupt ? Promise.reject(new TypeError('terminated')) : undefined)
  const body = response.body.pipeThrough(new TransformStream({ transform })).pipeThrough(new TransformStream({ flush }))
  return new Response(body, response)
}

test('a stream cut at every byte offset loses and repeats nothing', async () => {
  const { thread, fetch, open } = setUp()
  const texts = ['a\r\nb', '\u2028\u0085', '😀é', '\ud83d']
  await thread.append(notes('old'))
  await thread.replace(notes(...texts), { expected: at(1, 1) })
  const whole = await open('?after=2:0')
  await whole.take(texts.length + 1)
  const length = Buffer.byteLength(whole.text)
  expect(length).toBeGreaterThan(900)

  async function follow(offset) {
    let requests = 0
    const remote = through(async (url, init) => {
      const response = await fetch(url, init)
      return ++requests === 1 ? cut(response, offset, offset % 2 === 0) : response
    })
    // Half of them come from the old generation, so that the cut also falls in the announcement.
    const lives = project(remote, collect, offset % 4 < 2 ? { from: { state: ['old'], cursor: at(1, 1) } } : {})
    await lives.ready
    return lives
  }
  const lives = await Promise.all(Array.from({ length }, (_, offset) => follow(offset)))
  await thread.append(notes('last'))
  await waitFor(() => lives.every((live) => live.state.includes('last')))
  for (const live of lives) expect(live.state).toEqual([...texts, 'last'])
})

test('a stream that comes a byte at a time is put together again', async () => {
  const { thread, fetch } = setUp()
  await thread.append(notes('😀\u2028é'))
  const transform = (chunk, controller) => chunk.forEach((byte) => void controller.enqueue(Uint8Array.of(byte)))
  const live = project(
    through(async (url, init) => {
      const response = await fetch(url, init)
      return new Response(response.body.pipeThrough(new TransformStream({ transform })), response)
    }),
  )
  await live.ready
  expect(live.state).toEqual(['😀\u2028é'])
})

test("an observer does not notice the server's limits", async () => {
  const { thread, remote } = setUp({ limits: { maxStreamEvents: 4 } })
  await thread.append(manyNotes(10))
  const numbers: number[] = []
  for await (const { events } of remote.observe()) if (numbers.push(...events.map(({ n }) => n)) === 10) break
  expect(numbers).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])
})

test.for(['before', 'after'])('a connection that goes silent %s its headers is given up', async (when) => {
  const { thread, handler } = setUp()
  await thread.append(notes('a'))
  let requests = 0
  const { url } = await listen((request, response) => {
    if (++requests > 1) void bridge(handler)(request, response)
    else if (when === 'after') response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders()
  })
  const faults: any[] = []
  const live = project(createClient({ url, timeoutMs: 500, onRetry: (error) => faults.push(error) }).thread(ID))
  await live.ready
  expect([live.state, faults[0].message]).toEqual([['a'], 'The connection went silent.'])
})

test('the wait between attempts grows', async () => {
  const times: number[] = []
  const controller = new AbortController()
  const remote = through(async () => {
    if (times.push(performance.now()) === 5) controller.abort('enough')
    throw new TypeError('fetch failed')
  })
  await expect(remote.observe({ signal: controller.signal }).next()).rejects.toBe('enough')
  expect(times[4] - times[3]).toBeGreaterThan(390)
})

test('a projection shows an outage, and is live again after it', async () => {
  const { thread, fetch } = setUp({ limits: { maxStreamMs: 200 } })
  let isDown = false
  const live = project(through((url, init) => (isDown ? Promise.reject(new TypeError('offline')) : fetch(url, init))))
  await live.ready
  isDown = true
  await waitFor(() => live.getSnapshot().status === 'catching-up')
  await thread.append(notes('a'))
  isDown = false
  await waitFor(() => live.getSnapshot().status === 'live')
  expect(live.state).toEqual(['a'])
})

test('a projection is rebuilt when it comes back to a store that lost commits and grew again', async () => {
  const [before, restored] = [setUp({ limits: { maxStreamEvents: 1 } }), setUp()]
  await before.thread.append(notes('lost'))
  await restored.thread.append(notes('a', 'b'))
  const servers = [before]
  const live = project(through((url, init) => (servers.shift() ?? restored).fetch(url, init)))
  await live.ready
  expect(live.state).toEqual(['a', 'b'])
})

test('the cursor stays before an event that the reducer failed on', async () => {
  const { thread, remote } = setUp()
  await thread.append(notes('a', 'bad', 'c'))
  const live = project(remote, (texts, event) => (event.text === 'bad' ? Promise.reject('no') : collect(texts, event)))
  await expect(live.done).rejects.toBe('no')
  expect(live.getSnapshot()).toMatchObject({ state: ['a'], cursor: at(1, 1), status: 'failed' })
  const resumed = project(remote, collect, { from: live.getSnapshot() })
  await resumed.ready
  expect(resumed.state).toEqual(['a', 'bad', 'c'])
})

test('a projection store is connected only while it has subscribers, and resumes where it was', async () => {
  const streams: any[] = []
  const { thread, remote } = setUp({
    whileStreaming: (_, { signal, access }) => streams.push([access.request.url, signal]),
  })
  await thread.append(notes('a'))
  const { subscribe, getSnapshot } = remote.projectionStore(collect, () => [])
  expect(getSnapshot()).toBe(getSnapshot())
  // As React's strict mode does.
  subscribe(() => {})()
  const unsubscribe = subscribe(() => {})
  await waitFor(() => getSnapshot().status === 'live')
  unsubscribe()
  await waitFor(() => streams.every(([, signal]) => signal.aborted))
  await thread.append(notes('b'))
  const states: any[] = []
  onTestFinished(subscribe(() => states.push(getSnapshot().state)))
  await waitFor(() => states.at(-1)?.length === 2)
  expect(getSnapshot().state).toEqual(['a', 'b'])
  expect(streams.at(-1)[0]).toContain(`${EVENTS}?after=1%3A1`)
})

test.for([404, 200])("a proxy's page with the status %i does not stop a client that had connected", async (status) => {
  const { thread, fetch } = setUp({ limits: { maxStreamEvents: 1 } })
  await thread.append(notes('a', 'b'))
  let requests = 0
  const live = project(
    through(async (url, init) => (++requests === 2 ? new Response('<p>', { status }) : fetch(url, init))),
  )
  await live.ready
  expect(live.state).toEqual(['a', 'b'])
})

test.for([
  ['UNKNOWN_EVENT', { type: 'TEXT_DELTA', version: '2.0', messageId: 'm', text: 'newer' }],
  ['CORRUPT_EVENT', { type: 'TEXT_DELTA', text: 'no message id' }],
])("a client's transcript stops with %s where the server's does", async ([code, misfit]) => {
  const { thread, remote } = setUp()
  await thread.append([textMessage('user', 'Hi'), misfit])
  const failure = { code, cursor: at(1, 2) }
  await expect(transcript(thread)).rejects.toMatchObject(failure)
  const live = remote.projectLive(transcriptProjection.reduce, transcriptProjection.initial)
  await expect(live.done).rejects.toMatchObject(failure)
  expect(live.getSnapshot()).toMatchObject({ status: 'failed', cursor: at(1, 1) })
})
