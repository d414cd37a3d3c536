import { fork } from 'node:child_process'
import { once } from 'node:events'

/** The name of our side in every cell. */
export const OURS = 'journal'

/** A contender in a process of its own, so that no one pays for another's garbage, timers or compiled code. */
export class Contender {
  #child
  #exited
  #stderr = ''
  #timeoutMs

  /** `module` exports `contender(config)`, which is called in the new process. */
  constructor(module, config, { heapMb, timeoutMs = 120_000 } = {}) {
    this.#timeoutMs = timeoutMs
    this.name = config.name
    this.#child = fork(new URL('contender-main.mjs', import.meta.url), [String(module), JSON.stringify(config)], {
      execArgv: ['--expose-gc', '--no-warnings', ...(heapMb ? [`--max-old-space-size=${heapMb}`] : [])],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    })
    this.#child.stderr.on('data', (text) => (this.#stderr = (this.#stderr + text).slice(0, 4000)))
    this.#exited = once(this.#child, 'close')
  }

  /** Calls a step of contender-main.mjs. One call at a time. A step that overruns ends the process. */
  call(step, ...args) {
    const timer = setTimeout(() => {
      this.#stderr = `It took over ${this.#timeoutMs} ms.`
      this.#child.kill('SIGKILL')
    }, this.#timeoutMs)
    return new Promise((resolve, reject) => {
      const died = () => reject(new Error(`Its process ended. ${this.#stderr}`))
      this.#exited.then(died, died)
      this.#child.once('message', ({ error, result }) => (error ? reject(new Error(error)) : resolve(result)))
      this.#child.send({ step, args }, (error) => error && died())
    }).finally(() => clearTimeout(timer))
  }

  async stop() {
    this.#child.kill('SIGKILL')
    await this.#exited
  }
}
