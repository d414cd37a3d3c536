import { setTimeout as sleep } from 'node:timers/promises'
import { Side } from '../../harness/side.js'
import { median, rateOf, repeatFor } from '../../harness/timing.js'
import type { Each, Log } from './log.js'
import { type Config, loadSubject, type Subject, type Trial, type Writer } from './subject.js'

const FAN_OUT = 1000
const BURST = 20

/** Milliseconds on a clock that all of this machine's processes share. */
const sharedNow = () => Number(process.hrtime.bigint()) / 1e6

interface Audience {
  /** Waits until all have that many events. For a lone observer, resolves with the time that it got the last. */
  reach(length: number): Promise<number>
  stop(): Promise<unknown>
}

/** Observers of one thread, each checking the order of what it gets. */
function gather(subject: Subject, log: Log, size: number): Audience {
  const controllers = Array.from({ length: size }, () => new AbortController())
  let [delivered, lastAt] = [0, 0]
  let onDelivery = () => {}
  async function observe({ signal }: AbortController): Promise<void> {
    const checker = subject.events.checker()
    const each: Each = (events) => {
      if (events.length === 0) return
      checker.each(events)
      delivered += events.length
      if (size === 1) lastAt = sharedNow()
      onDelivery()
    }
    await log.observe!(each, signal).catch((error) => (signal.aborted ? undefined : Promise.reject(error)))
  }
  const running = Promise.all(controllers.map(observe))
  return {
    reach: (length) =>
      new Promise((resolve, reject) => {
        onDelivery = () => delivered >= length * size && resolve(lastAt)
        onDelivery()
        running.catch(reject)
      }),
    async stop() {
      for (const controller of controllers) controller.abort()
      await log.release?.()
      await running
    },
  }
}

type Measure = (ms: number, writer: Writer, audience: Audience) => Promise<number>

/** Observers exist only during a sample, so no one's polling runs in another's turn. */
async function observed(subject: Subject, size: number, measure: Measure, remote?: Side<typeof open>): Promise<Trial> {
  const instance = await subject.open(size)
  return {
    async sample(ms) {
      const writer = await subject.writer(instance)
      await writer.append(1)
      await remote?.call('observe', writer.name)
      const audience: Audience = remote
        ? { reach: (length) => remote.call('reach', length), stop: () => remote.call('stop') }
        : gather(subject, writer.log, size)
      await audience.reach(writer.length)
      const figure = await measure(ms, writer, audience).finally(() => audience.stop())
      await writer.log.settle?.()
      return figure
    },
    finish: () => Promise.all([remote?.stop(), instance.close()]),
  }
}

const latency: Measure = async (ms, writer, audience) => {
  let longestMs = 0
  const trips = await repeatFor(ms, async () => {
    // A pause of random length, so that appends do not fall into step with an observer that polls.
    await sleep(1 + Math.random() * Math.min(longestMs, 10))
    const began = sharedNow()
    await writer.append(1)
    const latencyMs = (await audience.reach(writer.length)) - began
    longestMs = Math.max(longestMs, latencyMs)
    return latencyMs
  })
  return median(trips)
}

/** The writer waits for its observers after each burst, or a fast one would leave them minutes of work. */
const fanOut: Measure = (ms, writer, audience) =>
  rateOf(ms, async () => {
    const bursts = await repeatFor(ms, async () => {
      await writer.fill(writer.length + BURST, 1)
      await audience.reach(writer.length)
    })
    return bursts.length * BURST * FAN_OUT
  })

export const OBSERVERS = {
  latency: (subject: Subject) => observed(subject, 1, latency),
  'latency-remote': async (subject: Subject) =>
    observed(subject, 1, latency, await new Side<typeof open>(new URL(import.meta.url), subject.config).ready()),
  'fan-out': (subject: Subject) => observed(subject, FAN_OUT, fanOut),
}

/** The other process of latency-remote. */
export async function open(config: Config) {
  const subject = await loadSubject(config)
  const instance = await subject.open(1)
  let audience: Audience
  return {
    observe: async (name: string) => void (audience = gather(subject, await instance.thread(name), 1)),
    reach: (length: number) => audience.reach(length),
    stop: () => audience.stop(),
  }
}
