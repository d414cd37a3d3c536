import { fork } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'

const SILENCE_MS = 60_000

/** In a child: waits for its job. The child then lives until it is killed, or its parent is gone. */
export async function receiveJob() {
  process.on('disconnect', () => process.exit())
  const [job] = await once(process, 'message')
  return job
}

/** A writer or an observer in a process of its own. */
export class Child {
  /** Every event that it has reported. */
  events = []
  /** The latest value of everything else that it has reported. */
  said = {}
  #role
  #process
  #closed
  #heardAt = performance.now()

  constructor(role, job) {
    this.#role = role
    this.#process = fork(new URL(`${role}.mjs`, import.meta.url))
    this.#closed = once(this.#process, 'close')
    this.#process.on('message', ({ events = [], ...said }) => {
      this.events.push(...events)
      Object.assign(this.said, said)
      this.#heardAt = performance.now()
    })
    this.#process.send(job)
    process.on('exit', () => this.#process.kill('SIGKILL'))
  }

  async until(condition) {
    this.#heardAt = performance.now()
    while (!condition(this)) {
      if (!this.#process.connected) throw new Error(`FAILED: the ${this.#role} ended by itself.`)
      if (performance.now() - this.#heardAt > SILENCE_MS) throw new Error(`FAILED: the ${this.#role} got stuck.`)
      await sleep(1)
    }
  }

  /** Resolves with the signal that ended the process. */
  async kill() {
    this.#process.kill('SIGKILL')
    const [, signal] = await this.#closed
    return signal
  }
}
