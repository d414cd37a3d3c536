import { DurableStream, IdempotentProducer, stream } from '@durable-streams/client'
import { expect, onTestFinished, test } from 'vitest'
import { newJournal } from './caller.js'
import { startServer } from './setup.mjs'

async function createStream(contentType, options?) {
  const server = await startServer(newJournal(), options)
  onTestFinished(server.close)
  const url = `${server.url}/streams/one`
  return { url, handle: await DurableStream.create({ url, contentType }) }
}

async function all(readable) {
  const items = []
  for await (const item of readable) items.push(item)
  return items
}

test.for(['long-poll', 'sse'])(
  "the stock client follows the stock producer to the stream's end by %s",
  async (live) => {
    const { url, handle } = await createStream('application/json')
    const reading = all((await stream({ url, live })).jsonStream())
    const producer = new IdempotentProducer(handle, 'writer', { maxBatchBytes: 200 })
    const messages = Array.from({ length: 300 }, (_, n) => ({ n }))
    for (const message of messages) producer.append(JSON.stringify(message))
    await producer.close()
    expect(await reading).toEqual(messages)
  },
)

const LONG = Array.from({ length: 8 }, (_, index) => `${index}`.repeat(500_000))

test.for([false, true])('the stock client gets all of a long stream (live: %s)', async (live) => {
  const { url, handle } = await createStream('application/json')
  for (const text of LONG) await handle.append(JSON.stringify(text))
  expect((await (await stream({ url, live })).json()).join() === LONG.join()).toBe(true)
})

test('a long read that is cut short fails in the client', async () => {
  let readsLeft = 1
  const { url, handle } = await createStream('text/plain', {
    authorize: ({ action }) => action !== 'read' || readsLeft-- > 0,
  })
  for (const text of LONG) await handle.append(text)
  await expect(fetch(url).then((response) => response.text())).rejects.toThrow('terminated')
})

test('text keeps its leading spaces, and a character that is split between appends, over server-sent events', async () => {
  const { url, handle } = await createStream('text/plain')
  const reader = (await stream({ url, live: 'sse' })).textStream().getReader()
  const bytes = Buffer.from(' one\n  two €')
  await handle.append(bytes.subarray(0, -1))
  const first = await reader.read()
  await handle.append(bytes.subarray(-1))
  expect(first.value + (await reader.read()).value).toBe(' one\n  two €')
  await handle.close()
  while (!(await reader.read()).done);
})

test('a connection that starts in the middle of a character gets it whole', async () => {
  const { url, handle } = await createStream('text/plain')
  const bytes = Buffer.from('a€b')
  for (const end of [2, 3]) await handle.append(bytes.subarray(end === 2 ? 0 : 2, end))
  const { offset } = await handle.head()
  await handle.append(bytes.subarray(3))
  await handle.close()
  expect(await (await fetch(`${url}?offset=${offset}&live=sse`)).text()).toContain('data:€b\n')
})
