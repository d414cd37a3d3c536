import assert from 'node:assert/strict'
import { once } from 'node:events'
import { Agent, type IncomingMessage, request } from 'node:http'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { markHandled } from '@journal/core/layer'
import type { Bench, Suite } from '../../harness/bench.js'
import { labelOf, OURS } from '../../harness/cell.js'
import { installPeers } from '../../harness/peers.js'
import { rateOf, repeatFor, sum } from '../../harness/timing.js'
import type { open } from './side.js'

const SIDE = new URL('side.js', import.meta.url)
const STORES = ['file', 'sqlite'] as const
const WRITERS = 32
const READERS = 20
const MESSAGE = JSON.stringify({ type: 'token', text: 'x'.repeat(70) })

// The client is node:http, which leaves the servers more of the machine than fetch does. It drops an idle socket
// before a server would.
const agent = new Agent({ keepAlive: true, timeout: 2000 })

async function send(method: string, url: string, body?: string, more?: object): Promise<IncomingMessage> {
  const headers = { 'content-type': 'application/json', ...more }
  const [response] = await once(request(url, { method, agent, headers }).end(body), 'response')
  assert.ok(response.statusCode < 300, `${method} ${url} got ${response.statusCode}.`)
  return response
}

const call = async (...args: Parameters<typeof send>) => text(await send(...args))
const times = <Item>(length: number, make: (index: number) => Item) => Array.from({ length }, (_, index) => make(index))

async function newStream(origin: string): Promise<string> {
  const url = `${origin}/${crypto.randomUUID()}`
  await call('PUT', url)
  return url
}

/** One writer for each entry, each waiting for its last append. Gives how many they made. */
async function write(urls: string[], ms: number, asProducers = false): Promise<number> {
  const writer = async (url: string, id: number) => {
    let seq = 0
    const headers = () => (asProducers ? { 'producer-id': `p${id}`, 'producer-epoch': 0, 'producer-seq': seq++ } : {})
    return (await repeatFor(ms, () => call('POST', url, MESSAGE, headers()))).length
  }
  return sum(await Promise.all(urls.map(writer)))
}

async function appends(origin: string, ms: number, streams: number, writers: number, asProducers?: boolean) {
  const urls = await Promise.all(times(streams, () => newStream(origin)))
  let made = 0
  const writing = times(writers, (index) => urls[index % streams]!)
  const rate = await rateOf(ms, async () => (made = await write(writing, ms, asProducers)))
  assert.equal(sum(await Promise.all(urls.map(async (url) => JSON.parse(await call('GET', url)).length))), made)
  // The reference server fails appends once it has over 100 files open.
  await Promise.all(urls.map((url) => call('DELETE', url)))
  return rate
}

async function messagesIn(events: IncomingMessage): Promise<number> {
  let count = 0
  await once(
    createInterface(events).on('line', (line) => {
      if (line.startsWith('data:[')) count += JSON.parse(line.slice('data:'.length)).length
    }),
    'close',
  )
  return count
}

async function deliveries(origin: string, ms: number): Promise<number> {
  const url = await newStream(origin)
  const readers = await Promise.all(times(READERS, () => send('GET', `${url}?offset=-1&live=sse`)))
  const counts = markHandled(Promise.all(readers.map(messagesIn)))
  return rateOf(ms, async () => {
    const made = await write(Array(WRITERS).fill(url), ms)
    await call('POST', url, undefined, { 'stream-closed': 'true' })
    assert.equal(sum(await counts), made * READERS)
    return made * READERS
  })
}

const WORKLOADS: Record<string, [unit: string, measure: (origin: string, ms: number) => Promise<number>]> = {
  'streams-single': ['appends/s', (origin, ms) => appends(origin, ms, 1, 1)],
  'streams-shared': ['appends/s', (origin, ms) => appends(origin, ms, 1, WRITERS)],
  'streams-separate': ['appends/s', (origin, ms) => appends(origin, ms, WRITERS, WRITERS)],
  'streams-producers': ['appends/s', (origin, ms) => appends(origin, ms, 1, WRITERS, true)],
  'streams-fan-out': ['deliveries/s', deliveries],
}

export const suite: Suite = {
  title: 'Durable Streams',
  about: `Our handler on Hono's Node server, beside the reference server 0.3.7 on its file store. Both sync an append to disk before they
answer. A message has about 100 bytes. \`streams-single\` has one writer. The others have ${WRITERS}: on one stream, on a stream each, as
idempotent producers of one stream, and on one stream that ${READERS} readers follow by server-sent events.`,
  offers: { store: STORES, workload: Object.keys(WORKLOADS) },

  async run(bench) {
    installPeers()
    for (const store of STORES) if (bench.wants({ store })) await measureStore(bench, store)
    agent.destroy()
  },
}

function measureStore(bench: Bench, store: (typeof STORES)[number]) {
  return bench.attempt(store, async (scope) => {
    const start = async (name: string, kind: typeof store) =>
      scope.side<typeof open>(SIDE, { name, place: await (await scope.backend(kind)).createPlace() })
    const sides = [await start(OURS, store), await start('Durable Streams', 'file')]
    const origins = new Map(await Promise.all(sides.map(async (side) => [side, await side.call('origin')] as const)))
    for (const [workload, [unit, measure]] of Object.entries(WORKLOADS)) {
      if (!bench.wants({ workload })) continue
      await bench.attempt(labelOf({ store, workload }), async () => {
        const samples = await bench.takeTurns(sides, (side, ms) => measure(origins.get(side)!, ms))
        bench.record({ store, workload, unit, target: 2, samples })
      })
    }
  })
}
