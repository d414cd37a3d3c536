import { Events } from './events.mjs'

/** A new thread, and how many events have been appended to it. */
class Writer {
  length = 0

  constructor(name, log, events) {
    Object.assign(this, { name, log, events })
  }

  append(count) {
    const events = this.events.take(this.length, count)
    this.length += count
    return this.log.append(events)
  }

  /** Awaited appends of `size` events, up to `length` or, if that comes first, the deadline. */
  async fill(length, size, deadline = Number.POSITIVE_INFINITY) {
    do await this.append(Math.min(size, length - this.length))
    while (this.length < length && performance.now() < deadline)
  }
}

/** A contender as the workloads see it, in its own process. README.md describes the module that it wraps. */
export class Subject {
  #adapter
  #threads = 0

  constructor(config, adapter) {
    this.config = config
    this.events = new Events(config.variant)
    this.#adapter = adapter
  }

  static async load(config) {
    const adapter = await import(`../${config.module}`)
    if (!config.prepared) await adapter.prepare?.(config.place, config)
    return new Subject(config, adapter)
  }

  /** A new instance. An untimed one skips the added latency. */
  open({ untimed = false, observers = 0 } = {}) {
    const { place, timedPlace = place } = this.config
    return this.#adapter.open(untimed ? place : timedPlace, { ...this.config, observers, observed: observers > 0 })
  }

  async withInstance(options, work) {
    const instance = await this.open(options)
    try {
      return await work(instance)
    } finally {
      await instance.close?.()
    }
  }

  async writer(instance) {
    const name = `t${process.pid}x${++this.#threads}`
    return new Writer(name, await instance.thread(name, { create: true }), this.events)
  }

  writers(instance, count) {
    return Promise.all(Array.from({ length: count }, () => this.writer(instance)))
  }

  /** When a rival must stop filling a data set. We always fill ours whole. */
  fillDeadline(multiple = 1) {
    return performance.now() + (this.config.fillMs ?? Number.POSITIVE_INFINITY) * multiple
  }

  /** Reads what was written back through a new instance, then lets go of what is held in memory. */
  verify(writers) {
    return this.withInstance({ untimed: true }, (instance) =>
      Promise.all(
        writers.map(async ({ name, length }) => {
          const log = await instance.thread(name, {})
          await this.events.verify(log, length)
          if (this.config.store === 'memory') await log.forget()
        }),
      ),
    )
  }
}

/** Adds to a sample the requests that the instance sent for it, if it counts them. */
export async function withRequests({ requests }, measure) {
  if (!requests) return measure()
  for (const name of Object.keys(requests)) delete requests[name]
  return { ...(await measure()), requests: { ...requests } }
}
