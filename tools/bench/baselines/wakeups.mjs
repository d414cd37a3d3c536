import { EventEmitter } from 'node:events'

/** Observing as it is usually written: each observer rereads from its own position whenever it is woken. */
export class Wakeups {
  #emitter = new EventEmitter().setMaxListeners(0)

  wake(name) {
    this.#emitter.emit(name)
  }

  /** `read` resolves with the position that it reached. */
  async follow(name, read, each, signal) {
    let stale = true
    let resume
    const wake = () => {
      stale = true
      resume?.()
    }
    this.#emitter.on(name, wake)
    signal.addEventListener('abort', wake)
    for (let position; !signal.aborted; ) {
      stale = false
      position = await read(each, position)
      if (!stale) await new Promise((resolve) => (resume = resolve))
    }
    this.#emitter.off(name, wake)
  }
}
