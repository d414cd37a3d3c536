// What it costs to commit each token before it is shown, and what that saves when the producer is killed.
import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { median } from '../harness/ratios.mjs'
import { rateOf } from '../harness/timing.mjs'
import { installPeers } from '../peers/install.mjs'
import { withBackend } from '../stores/backends.mjs'
import { open } from '../stores/journal.mjs'

export const title = 'AI SDK chats on Redis, beside resumable-stream'
export const filters = { store: ['redis'], workload: ['answer', 'token-delay', 'killed-producer'] }

const UNITS = { answer: 'deltas/s', 'token-delay': 'ms' }
const DELTAS = 1000
const SHOWN_BEFORE_KILL = 100
const TOKEN_INTERVAL_MS = 5
const API = 'http://localhost/chat'

export async function run(bench) {
  if (bench.options.peers) installPeers()
  await withBackend('redis', async ({ createPlace }) => {
    const configs = []
    for (const name of bench.options.peers ? ['journal', 'resumable-stream'] : ['journal']) {
      configs.push({ name, place: await createPlace() })
    }
    await bench.withContenders(import.meta.url, configs, async (contenders) => {
      for (const [workload, unit] of Object.entries(UNITS)) {
        if (bench.wants('workload', workload)) await bench.compare({ store: 'redis', workload, unit }, contenders)
      }
    })
    if (!bench.wants('workload', 'killed-producer') || bench.options.profile) return
    const outcomes = []
    for (const config of configs) outcomes.push(`${config.name}: ${await killProducer(bench, config)}`)
    bench.record({ store: 'redis', workload: 'killed-producer', text: outcomes.join('; ') })
  })
}

function killProducer(bench, config) {
  return bench.withContenders(import.meta.url, [config, config], async ([producer, survivor]) => {
    const shown = await producer.call('run', 'startAnswer')
    await producer.stop()
    const { count, error = 'none' } = await survivor.call('run', 'resumeAnswer')
    return `another process resumes ${Math.min(count, shown)} of the ${shown} deltas that were shown (error: ${error})`
  })
}

async function openChat(place, model) {
  const { createChatHandler } = await import('@journal/ai-sdk')
  const { journal } = await open(place, {})
  const handler = createChatHandler(journal, { authorize: () => true, answer: model, leaseMs: 3000 })
  const messages = [{ id: 'u', role: 'user', parts: [{ type: 'text', text: 'Hi' }] }]
  const post = { method: 'POST', headers: { 'content-type': 'application/json' } }
  return {
    send: async (id) => (await handler(new Request(API, { ...post, body: JSON.stringify({ id, messages }) }))).body,
    resume: async (id) => (await handler(new Request(`${API}/${id}/stream`))).body,
  }
}

/** Yields the text of a stream in pieces. Each delta is one `@` in it, however they were merged. */
const textOf = (body) => body.pipeThrough(new TextDecoderStream())
const deltasIn = (text) => text.split('@').length - 1

export async function contender({ name, place }) {
  let script
  async function* chunks({ count, beforeDelta }) {
    yield { type: 'text-start', id: '0' }
    for (let index = 0; index < count; index++) {
      if (beforeDelta) await beforeDelta()
      yield { type: 'text-delta', id: '0', delta: ' tok@' }
    }
    yield { type: 'text-end', id: '0' }
  }
  const opener = name === 'journal' ? openChat : (await import('../peers/resumable-stream.mjs')).openChat
  const chat = await opener(place, () => ReadableStream.from(chunks(script)))
  async function send(given, chatId = crypto.randomUUID()) {
    script = given
    return textOf(await chat.send(chatId))
  }

  async function answerUntil(deadline) {
    let count = 0
    while (performance.now() < deadline) for await (const text of await send({ count: DELTAS })) count += deltasIn(text)
    assert.equal(count % DELTAS, 0)
    return count
  }

  /** From the model's giving a token to its sender's reading it. */
  async function tokenDelay(ms) {
    const [given, delays] = [[], []]
    const beforeDelta = () => sleep(TOKEN_INTERVAL_MS).then(() => given.push(performance.now()))
    for await (const text of await send({ count: Math.ceil(ms / TOKEN_INTERVAL_MS), beforeDelta })) {
      for (const at of given.splice(0, deltasIn(text))) delays.push(performance.now() - at)
    }
    return { value: median(delays), count: delays.length }
  }

  return {
    answer: () => ({ sample: (ms) => rateOf(ms, answerUntil) }),
    'token-delay': () => ({ sample: tokenDelay }),
    async startAnswer() {
      const reader = (
        await send({ count: Infinity, beforeDelta: () => sleep(TOKEN_INTERVAL_MS) }, 'killed')
      ).getReader()
      let count = 0
      while (count < SHOWN_BEFORE_KILL) count += deltasIn((await reader.read()).value)
      return count
    },
    async resumeAnswer() {
      let wire = ''
      try {
        for await (const text of textOf(await chat.resume('killed'))) wire += text
        return { count: deltasIn(wire), error: wire.match(/"errorText":"(.*?)"/)?.[1] }
      } catch (error) {
        return { count: deltasIn(wire), error: error.message }
      }
    },
  }
}
