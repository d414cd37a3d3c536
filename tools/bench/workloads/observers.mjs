import { setTimeout as sleep } from 'node:timers/promises'
import { Contender } from '../harness/contender.mjs'
import { median } from '../harness/ratios.mjs'
import { rateOf, repeatFor, sharedNow } from '../harness/timing.mjs'

const FAN_OUT = 1000
const BURST = 20

/** Observers of one thread, each checking the order of what it gets. */
export class Audience {
  #log
  #controllers
  #running
  #size
  #delivered = 0
  #lastDeliveryAt
  #onDelivery

  constructor(subject, log, size) {
    this.#log = log
    this.#size = size
    this.#controllers = Array.from({ length: size }, () => new AbortController())
    const observe = async ({ signal }) => {
      const checker = subject.events.checker()
      const each = (events) => {
        if (events.length === 0) return
        checker.each(events)
        this.#delivered += events.length
        if (size === 1) this.#lastDeliveryAt = sharedNow()
        this.#onDelivery?.()
      }
      await log.observe(each, signal).catch((error) => {
        if (!signal.aborted) throw error
      })
    }
    this.#running = Promise.all(this.#controllers.map(observe))
  }

  /** Waits until all have that many events. For a lone observer, resolves with the time that it got the last. */
  reach(length) {
    return new Promise((resolve, reject) => {
      this.#onDelivery = () => this.#delivered >= length * this.#size && resolve(this.#lastDeliveryAt)
      this.#onDelivery()
      this.#running.catch(reject)
    })
  }

  async stop() {
    for (const controller of this.#controllers) controller.abort()
    await this.#log.release?.()
    await this.#running
  }
}

/** Observers exist only during a sample, so no one's polling runs in another's turn. */
async function observed(subject, observers, gather, measure) {
  const instance = await subject.open({ observers })
  return {
    async sample(ms) {
      const writer = await subject.writer(instance)
      await writer.append(1)
      const audience = await gather(writer)
      await audience.reach(writer.length)
      return measure(ms, writer, audience).finally(() => audience.stop())
    },
    finish: () => instance.close?.(),
  }
}

async function measureLatency(ms, writer, audience) {
  let longestMs = 0
  const trips = await repeatFor(ms, async () => {
    // A pause of random length, so that appends do not fall into step with an observer that polls.
    await sleep(1 + Math.random() * Math.min(longestMs, 10))
    const began = sharedNow()
    await writer.append(1)
    const appendMs = sharedNow() - began
    const latencyMs = (await audience.reach(writer.length)) - began
    longestMs = Math.max(longestMs, latencyMs)
    return { latencyMs, overheadMs: Math.max(0, latencyMs - appendMs) }
  })
  const middle = (field) => median(trips.map((trip) => trip[field]))
  return { value: middle('latencyMs'), overheadMs: middle('overheadMs'), count: trips.length }
}

/** The writer waits for its observers after each burst, or a fast one would leave them minutes of work. */
function measureFanOut(ms, writer, audience) {
  return rateOf(ms, async () => {
    const bursts = await repeatFor(ms, async () => {
      await writer.fill(writer.length + BURST, 1)
      await audience.reach(writer.length)
    })
    return bursts.length * BURST * FAN_OUT
  })
}

const inProcess = (size, measure) => (subject) =>
  observed(subject, size, ({ log }) => new Audience(subject, log, size), measure)

async function remoteLatency(subject) {
  const remote = new Contender(new URL('remote-observer.mjs', import.meta.url), { ...subject.config, prepared: true })
  async function gather({ name }) {
    await remote.call('run', 'observe', name)
    return { reach: (length) => remote.call('run', 'reach', length), stop: () => remote.call('run', 'stop') }
  }
  await remote.call('ready')
  const trial = await observed(subject, 1, gather, measureLatency)
  return { ...trial, finish: () => remote.stop().then(trial.finish) }
}

export const OBSERVERS = {
  latency: inProcess(1, measureLatency),
  'latency-remote': remoteLatency,
  'fan-out': inProcess(FAN_OUT, measureFanOut),
}
