import type { Place } from '../../harness/backend.js'
import { Events } from './events.js'
import type { Driver, Instance, Log } from './log.js'

export interface Config {
  name: string
  /** The file beside this one that has its driver, and the name of that export. */
  driver: [file: string, name: string]
  variant: string
  place: Place
  /** The same place, as the timed calls reach it. */
  timedPlace?: Place
  /** Multiplies the length of the threads that are read. */
  scale: number
  /** How long a rival may take to write a thread that it will read. Ours is always whole. */
  fillMs?: number
}

/** A workload, once it is set up. */
export interface Trial {
  sample(ms: number): Promise<number>
  /** Checks the work and cleans up. */
  finish?(): unknown
  /** The length of the thread that is read, if it was cut short. */
  cutTo?: number
}

/** A new thread, and how many events have been appended to it. */
export class Writer {
  readonly name: string
  readonly log: Log
  readonly #events: Events
  length = 0

  constructor(name: string, log: Log, events: Events) {
    this.name = name
    this.log = log
    this.#events = events
  }

  append(count: number): Promise<unknown> {
    const events = this.#events.take(this.length, count)
    this.length += count
    return this.log.append(events)
  }

  /** Awaited appends of `size` events, up to `length` or, if that comes first, the deadline. */
  async fill(length: number, size: number, deadline = Infinity): Promise<void> {
    do await this.append(Math.min(size, length - this.length))
    while (this.length < length && performance.now() < deadline)
  }
}

export type Subject = Awaited<ReturnType<typeof loadSubject>>

/** Us or a rival, as the workloads see it. */
export async function loadSubject(config: Config) {
  const { place, timedPlace = place } = config
  const driver: Driver = (await import(`./${config.driver[0]}.js`))[config.driver[1]]
  const events = new Events(config.variant)
  let threads = 0

  async function withInstance<Result>(at: Place, work: (instance: Instance) => Promise<Result>): Promise<Result> {
    const instance = await driver.open(at, 0)
    return work(instance).finally(() => instance.close())
  }

  return {
    config,
    events,
    prepare: () => driver.prepare?.(place),
    open: (observers = 0) => driver.open(timedPlace, observers),
    timed: <Result>(work: (instance: Instance) => Promise<Result>) => withInstance(timedPlace, work),
    untimed: <Result>(work: (instance: Instance) => Promise<Result>) => withInstance(place, work),

    async writer(instance: Instance): Promise<Writer> {
      const name = `t${process.pid}x${++threads}`
      return new Writer(name, await instance.thread(name, true), events)
    },
  }
}
