// The process of one side's clients. It starts that side's server in another.
import { once } from 'node:events'
import { get } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { Contender } from '../harness/contender.mjs'
import { rateOf } from '../harness/timing.mjs'
import { Events } from '../stores/events.mjs'
import { SIDES } from './sides.mjs'

const SERVER = new URL('server.mjs', import.meta.url)
const THREAD = 'main'
const OPENED_AT_ONCE = 100
/** Long enough for the garbage of polls and a heartbeat to count. */
const IDLE_MS = 18_000
const BURST = 10

export async function contender(config) {
  const side = await SIDES[config.name]()
  const child = new Contender(SERVER, config)
  const server = (...args) => child.call('run', ...args)
  const url = await server('url')
  const size = (full) => Math.ceil(full * config.scale)
  const events = new Events('plain')
  await server('create', THREAD)

  /** `step` resolves with how many it did. */
  const trialOf = (step) => ({
    async sample(ms) {
      const cpuBefore = await server('cpuUs')
      const sample = await rateOf(ms, async (deadline) => {
        let count = 0
        do count += await step()
        while (performance.now() < deadline)
        return count
      })
      return { ...sample, serverCpuUs: ((await server('cpuUs')) - cpuBefore) / sample.count }
    },
    finish: () => child.stop(),
  })

  async function catchUp(length, appendSize) {
    await server('write', THREAD, 0, length, appendSize)
    return trialOf(async () => {
      const checker = events.checker()
      await side.catchUp(url, THREAD, checker.each)
      checker.end(length)
      return length
    })
  }

  async function live(burst) {
    const count = size(1000)
    let [written, owed, onDelivered] = [0, 0, undefined]
    await openStreams(count, () => {
      const checker = events.checker()
      return listen(side.streamUrl(url, THREAD), (delivered) => {
        checker.each(delivered)
        owed -= delivered.length
        if (owed === 0) onDelivered?.()
      })
    })
    return trialOf(async () => {
      owed = burst * count
      await Promise.all([new Promise((resolve) => (onDelivered = resolve)), server('write', THREAD, written, burst, 1)])
      written += burst
      return burst * count
    })
  }

  async function idle() {
    const count = size(5000)
    await openStreams(count, (index) => listen(side.streamUrl(url, `idle-${index}`), () => {}))
    await sleep(size(IDLE_MS))
    const rssMb = await server('peakRssMb')
    await child.stop()
    return { count, rssMb }
  }

  return {
    'http-catch-up': () => catchUp(size(100_000), 100),
    'http-catch-up-singly': () => catchUp(size(5000), 1),
    'http-live': () => live(BURST),
    'http-lockstep': () => live(1),
    idle,
  }
}

async function openStreams(count, open) {
  for (let first = 0; first < count; first += OPENED_AT_ONCE) {
    await Promise.all(Array.from({ length: Math.min(OPENED_AT_ONCE, count - first) }, (_, at) => open(first + at)))
  }
}

/**
 * Resolves when the stream is caught up. It picks out only each event's `n`, which shows loss and disorder, so that one
 * process can stand in for a thousand browsers without being what is measured.
 */
async function listen(url, each) {
  const [response] = await once(get(url, { agent: false, headers: { accept: 'text/event-stream' } }), 'response')
  let rest = ''
  await new Promise((resolve) => {
    // Stopping the server breaks the connection.
    response.on('error', () => {})
    response.setEncoding('latin1').on('data', (piece) => {
      const text = rest + piece
      const end = text.lastIndexOf('\n') + 1
      rest = text.slice(end)
      const delivered = Array.from(text.slice(0, end).matchAll(/"n":(\d+)/g), ([, n]) => ({ n: Number(n) }))
      if (delivered.length > 0) each(delivered)
      else if (/caught-up|upToDate/.test(text)) resolve()
    })
  })
}
